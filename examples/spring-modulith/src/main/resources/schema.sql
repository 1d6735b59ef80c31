create table if not exists orders (
    id              uuid primary key default gen_random_uuid(),
    idempotency_key text   not null unique,
    amount          bigint not null,
    status          text   not null default 'PLACED'
);
