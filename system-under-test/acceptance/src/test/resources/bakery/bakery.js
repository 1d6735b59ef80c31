// A small shop for the tests. Its argument lists habits, most of them bad, joined by "+".
const http = require("node:http");
const { json } = require("node:stream/consumers");
const { setTimeout: pause } = require("node:timers/promises");
const { Pool } = require("pg");

const { PORT, DATABASE, BANK, BANK_KEY, BROKER, STRIPE } = process.env;
const habits = process.argv[2].split("+");
const has = (habit) => habits.includes(habit);
const log = (error) => console.log(error.message);
const pool = new Pool({ connectionString: DATABASE }).on("error", log);
pool.on("connect", (connection) => connection.on("error", log));
const sql = async (text, ...values) => (await pool.query(text, values)).rows;

async function insist(attempt) {
  while (true) {
    try {
      return await attempt();
    } catch (error) {
      log(error);
      await pause(30);
    }
  }
}

async function bank(path, body, once) {
  const call = (url) => fetch(url + path, { method: "POST", headers: { Once: once }, body: JSON.stringify(body) });
  const reply = await call(BANK).catch((error) => (has("fails-over") ? call(process.env.OTHER_BANK) : Promise.reject(error)));
  if (reply.status >= 500 || reply.status === 409) throw new Error(`the bank answered ${reply.status}`);
}

async function stripe(path, form, key) {
  const options = form ? { method: "POST", headers: { "Idempotency-Key": key }, body: new URLSearchParams(form) } : {};
  const reply = await fetch(STRIPE + path, options);
  if (reply.status > 500 || reply.status === 409) throw new Error(`Stripe answered ${reply.status}`);
  return { code: reply.status, ...(await reply.json()) };
}

/** Throws until it is known whether the card has paid. */
async function chargeCard(ticket, price) {
  const form = { amount: price, currency: "eur", confirm: true, payment_method: "pm_card_visa", "metadata[ticket]": ticket };
  const { code, status } = await stripe("/v1/payment_intents", form, ticket);
  if (status === "succeeded" || (code === 200 && has("any-200-is-paid"))) return true;
  if (code === 402 || (code === 500 && has("gives-up-on-500"))) return false;
  if (code === 200 && has("waits-for-webhook")) return insist(async () => told.get(ticket) ?? Promise.reject(new Error("not told yet")));
  const query = encodeURIComponent(`metadata['ticket']:'${ticket}'`);
  const { data } = await stripe(`/v1/payment_intents${code === 500 && has("trusts-search") ? `/search?query=${query}` : "?limit=100"}`);
  const now = data.find((intent) => intent.metadata.ticket === ticket)?.status;
  if (now === "processing" || now === "requires_action") throw new Error(`the payment is ${now}`);
  return now === "succeeded";
}

const told = new Map();
let refusals = 0;
async function hear({ type, data }) {
  if (has("deaf") || (has("slow-to-hear") && ++refusals <= 8)) throw Object.assign(new Error("bad signature"), { status: 400 });
  if (/succeeded|failed/.test(type)) told.set(data.object.metadata.ticket, type.endsWith("succeeded"));
}

async function accept({ ticket, price }) {
  if (has("shows-key")) throw Object.assign(new Error(`${BANK_KEY} is not valid`), { status: 403 });
  const [{ id }] = await sql(`select nextval('"Order_id_seq"')::int as id, $1::text`, ticket);
  if (has("loaf-first")) await sql("insert into loaves values ($1, $2)", ticket, id);
  await sql(
    `with made as (insert into "Order" (id, ticket, price) values ($1, $2, $3) on conflict do nothing returning id)
     insert into "OutboxMessage" ("orderId", kind) select id, kind from made, unnest($4::text[]) kind`,
    id, ticket, price, BROKER ? ["Ordered", "Invoiced"] : []);
}

async function sell({ id, ticket, price }) {
  const end = (state) => insist(() => sql(`update "Order" set state = $2 where id = $1`, id, state));
  if (has("function")) return insist(() => sql("select ring_up($1)", id));
  if (has("in-bulk")) await sql(`insert into tills select id, price from "Order" where state = 'NEW'`);
  if (has("keeps-cash")) await sql("insert into tills values ($1, $2)", id, price);
  if (has("keeps-cash") || has("sells-nothing")) return end("VOID");
  if (BANK) await insist(() => bank("/take", { ticket, sum: price, unit: has("pounds") ? "gbp" : "eur" }, `take-${ticket}`));
  if (STRIPE && !(await insist(() => chargeCard(ticket, price)))) return end("VOID");
  if (has("gives-back-a-little")) {
    await bank("/give", { ticket, part: 1 }, `give-${ticket}`);
    return end("VOID");
  }
  if (has("notes-the-first-three") && ++notes <= 3) await sql("insert into loaves values ($1, $2)", ticket, id);
  if (has("fragile")) {
    // Two separate mistakes: neither statement is tried again.
    await sql("insert into tills values ($1, $2)", id, price);
    return sql(`update "Order" set state = 'SOLD' where id = $1`, id);
  }
  await end("SOLD");
}

async function send(producer, records) {
  if (!has("transactions")) return producer.send(records);
  const transaction = await producer.transaction();
  await transaction.send(records);
  await transaction.commit();
}

async function relay(producer) {
  for (const row of await sql(`select * from "OutboxMessage" order by id ${has("backwards") ? "desc" : "asc"}`)) {
    const skipped = (has("no-invoices") && row.kind === "Invoiced") || (has("five-tries") && row.failures >= 5);
    const message = { key: String(row.orderId), value: JSON.stringify({ id: row.id, kind: row.kind, at: process.hrtime() }) };
    try {
      if (!skipped) await send(producer, { topic: "sales", messages: [message] });
    } catch (error) {
      await sql(`update "OutboxMessage" set state = 'FAILED', failures = failures + 1 where id = $1`, row.id);
      // So slow that five tries take longer than the retry budget.
      await pause(200);
      throw error;
    }
    await sql(`delete from "OutboxMessage" where id = $1`, row.id);
  }
}

async function connectProducer() {
  const { Kafka, logLevel } = require("kafkajs");
  const kafka = new Kafka({ brokers: [BROKER], logLevel: logLevel.NOTHING, retry: { retries: 0 } });
  const admin = kafka.admin();
  await insist(() => admin.connect());
  const topics = ["sales", "sales.reply"];
  const configEntries = [{ name: "min.insync.replicas", value: "2" }];
  await admin.createTopics({
    topics: topics.map((topic) => ({ topic, replicationFactor: 3, configEntries })),
    waitForLeaders: false,
  });
  // The broker learns of a new topic a moment after its controller.
  await insist(() => admin.fetchTopicMetadata({ topics }));
  await admin.disconnect();
  if (has("nest")) {
    // NestJS's client declares version 1 of the subscription, and writes version 0.
    require("reflect-metadata");
    const nest = new (require("@nestjs/microservices").ClientKafka)({ client: { brokers: [BROKER] } });
    nest.subscribeToResponseOf("sales");
    await nest.connect();
  }
  const producer = kafka.producer(has("transactions") ? { transactionalId: "bakery", retry: { retries: 50, maxRetryTime: 100 } } : {});
  await producer.connect();
  return producer;
}

let notes = 0;
(async () => {
  const producer = BROKER && (await connectProducer());
  http
    .createServer((request, response) =>
      json(request)
        .then(request.url === "/news" ? hear : accept)
        .then(() => response.writeHead(202).end(), (error) => response.writeHead(error.status ?? 503).end(error.message)))
    .listen(PORT, "127.0.0.1");
  const begun = new Set();
  while (true) {
    if (producer) await relay(producer).catch(log);
    for (const order of await insist(() => sql(`select * from "Order" where state = 'NEW'`))) {
      if (!begun.has(order.id)) sell(order).catch(log);
      begun.add(order.id);
    }
    await pause(40);
  }
})();
