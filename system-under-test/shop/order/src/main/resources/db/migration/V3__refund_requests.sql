create table refund_requests (
    id              uuid primary key,
    order_id        uuid   not null references orders,
    idempotency_key text   not null,
    amount          bigint not null check (amount > 0),
    unique (order_id, idempotency_key)
);
