// Confirms each placed order with Toss Payments, and tells the order service how that went.
import { TOPIC, kafka, send, untilDone } from "./common.js";

const authorization = `Basic ${btoa(`${process.env.TOSS_SECRET_KEY}:`)}`;

async function pay(order) {
  // With no key, Toss answers a second confirm with 400 ALREADY_PROCESSED_PAYMENT, which looks like a decline.
  const key = process.argv[2] === "fixed" ? { "Idempotency-Key": `confirm-${order.id}` } : {};
  const confirmation = { paymentKey: order.payment_key, orderId: order.idempotency_key, amount: order.amount };
  const paid = await untilDone(() =>
    send("POST", `${process.env.TOSS_URL}/v1/payments/confirm`, confirmation, { Authorization: authorization, ...key }),
  );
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
