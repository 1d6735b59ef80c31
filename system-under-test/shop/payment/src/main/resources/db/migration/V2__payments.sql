-- A STOPPED payment is only a mark, and has no bill or parcel.
create table payments (
    order_id       uuid primary key,
    version        bigint not null,
    status         text   not null,
    amount         bigint,
    payment_method text,
    checkout_id    text,
    sku            text,
    quantity       integer,
    address        text,
    charge_id      text unique,
    reason         text
);

create table refunds (
    order_id  uuid primary key references payments,
    version   bigint not null,
    status    text   not null,
    fee       bigint not null,
    amount    bigint not null,
    refund_id text unique,
    reason    text
);

create table gateway_calls (
    id           bigint generated always as identity primary key,
    order_id     uuid        not null,
    kind         text        not null,
    causation_id text        not null,
    traceparent  text        not null,
    attempts     integer     not null default 0,
    last_error   text,
    due_at       timestamptz not null default now(),
    unique (order_id, kind)
);

create index gateway_calls_due on gateway_calls (due_at);
