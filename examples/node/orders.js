// Takes orders over HTTP, and announces each through an outbox whose rows are deleted once they are sent.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import kafkajs from "kafkajs";
import pg from "pg";
import { TIMEOUT_MS, TOPIC, kafka, untilDone } from "./common.js";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, query_timeout: 2 * TIMEOUT_MS });
pool.on("error", (error) => console.warn("lost an idle connection:", error.message));

async function place(key, { paymentKey, amount }) {
  // One statement, so the order and its event commit together.
  await pool.query(
    `with placed as (
       insert into orders (idempotency_key, payment_key, amount) values ($1, $2, $3)
       on conflict do nothing returning *)
     insert into outbox (order_id, payload) select id, to_jsonb(placed) from placed`,
    [key, paymentKey, amount],
  );
  const [order] = (await pool.query("select id, amount from orders where idempotency_key = $1", [key])).rows;
  return order.amount === amount ? [201, order] : [422, { error: "this key belongs to another order" }];
}

async function conclude(id, { status }) {
  await pool.query("update orders set status = $2 where id = $1 and status = 'PLACED'", [id, status]);
  return [200, {}];
}

async function answer(request) {
  const [, id] = request.url.match(/^\/orders\/(\d+)\/status$/) ?? [];
  if (request.method === "PUT" && id) return conclude(id, await json(request));
  if (request.method === "POST" && request.url === "/orders") {
    return place(request.headers["idempotency-key"], await json(request));
  }
  return [404, {}];
}

async function relay(producer) {
  const { rows } = await pool.query("select * from outbox limit 100");
  if (rows.length === 0) return sleep(100);
  await producer.send({
    topic: TOPIC,
    compression: kafkajs.CompressionTypes.GZIP,
    messages: rows.map((row) => ({ key: String(row.order_id), value: JSON.stringify({ eventId: row.id, ...row.payload }) })),
  });
  await pool.query("delete from outbox where id = any($1)", [rows.map((row) => row.id)]);
}

const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
await producer.connect();
createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => [503, { error: error.message }]);
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}).listen(process.env.PORT, process.env.HOST);
for (;;) await untilDone(() => relay(producer));
