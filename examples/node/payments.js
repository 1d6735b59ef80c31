// Confirms each placed order with Toss Payments, and tells the order service how that went.
import { TIMEOUT_MS, TOPIC, kafka, send, untilDone } from "./common.js";

const authorization = `Basic ${btoa(`${process.env.TOSS_SECRET_KEY}:`)}`;
const fixed = process.argv[2] === "fixed";

async function isDone(paymentKey) {
  const options = { headers: { Authorization: authorization }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const reply = await fetch(`${process.env.TOSS_URL}/v1/payments/${paymentKey}`, options);
  if (!reply.ok && reply.status !== 404) throw new Error(`the lookup got ${reply.status}`);
  return (await reply.json()).status === "DONE";
}

async function pay(order) {
  const confirmation = { paymentKey: order.payment_key, orderId: order.idempotency_key, amount: order.amount };
  let keysSpent = 0;
  const paid = await untilDone(async () => {
    // With no key, Toss answers a second confirm with 400 ALREADY_PROCESSED_PAYMENT, which looks like a decline.
    const key = fixed ? { "Idempotency-Key": `confirm-${order.id}-${keysSpent}` } : {};
    const headers = { Authorization: authorization, ...key };
    const confirmed = await send("POST", `${process.env.TOSS_URL}/v1/payments/confirm`, confirmation, headers).catch((error) => {
      // A key may replay its 500 for ever.
      if (error.message.startsWith("500 ")) keysSpent++;
      throw error;
    });
    // A new or expired key gets that 400 too, so a refusal is checked.
    return confirmed || (fixed && (await isDone(order.payment_key)));
  });
  await untilDone(() =>
    send("PUT", `${process.env.ORDERS_URL}/orders/${order.id}/status`, { status: paid ? "PAID" : "FAILED" }),
  );
}

const consumer = kafka.consumer({ groupId: "payments", maxWaitTimeInMs: 100, heartbeatInterval: 500 });
consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || process.exit(1));
await consumer.connect();
await consumer.subscribe({ topic: TOPIC, fromBeginning: true });
await consumer.run({
  eachBatch: ({ batch }) => Promise.all(batch.messages.map((message) => pay(JSON.parse(message.value)))),
  partitionsConsumedConcurrently: 6,
});
console.log("payments is consuming");
