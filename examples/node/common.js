import { setTimeout as sleep } from "node:timers/promises";
import kafkajs from "kafkajs";

export const TOPIC = "orders-placed";
export const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 5000);

export const kafka = new kafkajs.Kafka({
  brokers: [process.env.KAFKA_BROKER],
  logLevel: kafkajs.logLevel.WARN,
  requestTimeout: 2 * TIMEOUT_MS,
  retry: { initialRetryTime: 50, maxRetryTime: 300, retries: 50 },
});

export async function untilDone(work) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      console.warn("trying again:", error.message);
      await sleep(100);
    }
  }
}

/** Throws unless the answer is a definite yes or no. */
export async function send(method, url, body, headers = {}) {
  const reply = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const text = await reply.text();
  if (reply.status >= 500 || [409, 429].includes(reply.status)) throw new Error(`${reply.status} ${text}`);
  return reply.ok;
}
