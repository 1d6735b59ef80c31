create table orders (
    id              serial primary key,
    idempotency_key text    not null unique,
    payment_key     text    not null,
    amount          integer not null,
    status          text    not null default 'PLACED'
);

create table outbox (
    id       uuid primary key default gen_random_uuid(),
    order_id integer not null,
    payload  jsonb   not null
);
