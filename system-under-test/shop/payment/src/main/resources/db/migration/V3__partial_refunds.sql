create table partial_refunds (
    id           uuid primary key,
    order_id     uuid        not null references payments,
    status       text        not null,
    amount       bigint      not null,
    refund_id    text unique,
    requested_at timestamptz not null default clock_timestamp()
);

create index partial_refunds_by_order on partial_refunds (order_id);
