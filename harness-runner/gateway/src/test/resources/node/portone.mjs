// portone.mjs drive PORT calls the gateway. portone.mjs verify SECRET checks webhooks.json, and prints each type.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PortOneClient, Webhook } from "@portone/server-sdk";

const [task, argument] = process.argv.slice(2);
const refusedAs = (type) => (error) => error.data.type === type;

async function drive() {
  const baseUrl = `http://127.0.0.1:${argument}`;
  const { payment } = PortOneClient({ secret: "any", baseUrl });
  await assert.rejects(payment.getPayment({ paymentId: "order 1" }), refusedAs("PAYMENT_NOT_FOUND"));
  await payment.preRegisterPayment({ paymentId: "order 1", totalAmount: 5000, currency: "KRW" });
  await fetch(`${baseUrl}/_customer/pay`, { method: "POST", body: JSON.stringify({ payment: "order 1", customData: { cart: 7 } }) });
  const paid = await payment.getPayment({ paymentId: "order 1" });
  assert.deepEqual([paid.status, paid.amount.total, JSON.parse(paid.customData)], ["PAID", 5000, { cart: 7 }]);

  const { cancellation } = await payment.cancelPayment({ paymentId: "order 1", amount: 1000, reason: "why" });
  assert.equal(cancellation.status, "SUCCEEDED");
  const tooMuch = payment.cancelPayment({ paymentId: "order 1", amount: 4001, reason: "why" });
  await assert.rejects(tooMuch, refusedAs("CANCEL_AMOUNT_EXCEEDS_CANCELLABLE_AMOUNT"));

  const credential = { number: "4330123412341234", expiryYear: "99", expiryMonth: "12" };
  const { billingKey } = (await payment.billingKey.issueBillingKey({ method: { card: { credential } } })).billingKeyInfo;
  const order = { paymentId: "order-2", billingKey, orderName: "Tea", amount: { total: 900 }, currency: "KRW" };
  assert.ok((await payment.payWithBillingKey(order)).payment.paidAt);
  await assert.rejects(payment.payWithBillingKey(order), refusedAs("ALREADY_PAID"));
  await payment.billingKey.deleteBillingKey({ billingKey });
  assert.equal((await payment.billingKey.getBillingKeyInfo({ billingKey })).status, "DELETED");

  const { items } = await payment.getPayments({ filter: { status: ["PARTIAL_CANCELLED"] } });
  assert.deepEqual(items.map((item) => item.id), ["order 1"]);
}

async function verify() {
  for (const { body, headers } of JSON.parse(readFileSync("webhooks.json", "utf8"))) {
    await assert.rejects(Webhook.verify(argument, `${body} `, headers), { reason: "NO_MATCHING_SIGNATURE" });
    const webhook = await Webhook.verify(argument, body, headers);
    assert.ok(!Webhook.isUnrecognizedWebhook(webhook));
    console.log(webhook.type);
  }
}

await (task === "drive" ? drive() : verify());
