create table products (
    sku   text primary key,
    price bigint not null check (price > 0)
);

create table idempotency_keys (
    key          text primary key,
    request_hash text        not null,
    reply        text,
    created_at   timestamptz not null default now()
);

create table orders (
    id               uuid primary key,
    version          bigint      not null,
    idempotency_key  text        not null,
    customer         text        not null,
    sku              text        not null,
    quantity         integer     not null,
    address          text        not null,
    amount           bigint      not null,
    payment_method   text        not null,
    checkout_id      text        not null unique,
    deadline         timestamptz not null,
    status           text        not null,
    payment_step     text        not null,
    stock_step       text        not null,
    shipment_step    text        not null,
    reason           text,
    cancellation_fee bigint
);

create index orders_by_key on orders (idempotency_key);
create index orders_pending on orders (deadline) where status = 'PENDING';

create table loyalty_points (
    id       bigint generated always as identity primary key,
    consumer text   not null,
    order_id uuid   not null,
    customer text   not null,
    points   bigint not null
);

create index loyalty_by_customer on loyalty_points (customer);
create index loyalty_by_order on loyalty_points (order_id);
