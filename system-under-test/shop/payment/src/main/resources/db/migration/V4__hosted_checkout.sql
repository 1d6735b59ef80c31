-- While awaits_customer is true, only the customer can move the payment on.
alter table payments
    add awaits_customer boolean not null default false,
    add page_id         text unique,
    add page_url        text;

-- What the payment pages have taken, for the accounts.
create table takings (
    id       bigint generated always as identity primary key,
    order_id uuid   not null references payments,
    amount   bigint not null
);
create index takings_by_order on takings (order_id);
