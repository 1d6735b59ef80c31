// stripe.mjs drive PORT calls the gateway. stripe.mjs verify SECRET checks webhooks.json, and prints each type.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Stripe from "stripe";

const [task, argument] = process.argv.slice(2);

async function customer(action, payment) {
  const reply = await fetch(`http://127.0.0.1:${argument}/_customer/${action}`, { method: "POST", body: JSON.stringify({ payment }) });
  return reply.json();
}

async function drive() {
  const stripe = new Stripe("sk_test_any", { host: "127.0.0.1", port: argument, protocol: "http" });
  const buyer = await stripe.customers.create({ email: "a@example.com" });
  const session = await stripe.checkout.sessions.create({
    mode: "payment",
    customer: buyer.id,
    success_url: "https://shop.test/done",
    line_items: [{ quantity: 2, price_data: { currency: "usd", unit_amount: 2100, product_data: { name: "Tea" } } }],
    payment_intent_data: { metadata: { order: "주문 1" }, setup_future_usage: "off_session" },
  });
  await customer("fail", session.url);
  await customer("pay", session.url);
  const paid = await stripe.checkout.sessions.retrieve(session.id, { expand: ["payment_intent.latest_charge"] });
  assert.equal(paid.payment_intent.latest_charge.amount_captured, 4200);
  await stripe.refunds.create({ payment_intent: paid.payment_intent.id, amount: 200 });
  const found = await stripe.charges.search({ query: "metadata['order']:'주문 1' AND status:'succeeded'" });
  assert.deepEqual(found.data.map((charge) => charge.amount_refunded), [200]);

  const [card] = (await stripe.paymentMethods.list({ customer: buyer.id, type: "card" })).data;
  const again = { amount: 700, currency: "usd", customer: buyer.id, payment_method: card.id, confirm: true, off_session: true };
  const first = await stripe.paymentIntents.create(again, { idempotencyKey: "again" });
  assert.equal((await stripe.paymentIntents.create(again, { idempotencyKey: "again" })).id, first.id);
  await assert.rejects(stripe.paymentIntents.confirm(first.id), (error) => error.payment_intent.status === "succeeded");

  const challenged = { ...again, amount: 900, payment_method: "pm_card_authenticationRequired" };
  await assert.rejects(stripe.paymentIntents.create(challenged), { type: "StripeCardError", code: "authentication_required" });
  const waiting = await stripe.paymentIntents.create({ ...challenged, off_session: false });
  assert.equal(waiting.status, "requires_action");
  await customer("authenticate", waiting.client_secret);

  const setup = await stripe.setupIntents.create({ customer: buyer.id });
  await customer("save-card", setup.client_secret);
  assert.equal((await stripe.setupIntents.retrieve(setup.id)).status, "succeeded");
  const all = await stripe.paymentIntents.list({ customer: buyer.id, limit: 1 }).autoPagingToArray({ limit: 10 });
  assert.equal(all.length, 4);
}

function verify() {
  for (const { body, headers } of JSON.parse(readFileSync("webhooks.json", "utf8"))) {
    assert.throws(() => Stripe.webhooks.constructEvent(`${body} `, headers["stripe-signature"], argument));
    console.log(Stripe.webhooks.constructEvent(body, headers["stripe-signature"], argument).type);
  }
}

await (task === "drive" ? drive() : verify());
