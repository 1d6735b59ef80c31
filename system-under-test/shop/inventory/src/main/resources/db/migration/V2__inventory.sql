create table stock (
    sku      text primary key,
    quantity integer not null,
    reserved integer not null default 0
);

create table reservations (
    order_id uuid primary key,
    version  bigint  not null,
    outcome  text    not null,
    sku      text,
    quantity integer not null
);

create table shipments (
    order_id uuid primary key,
    version  bigint not null,
    outcome  text   not null,
    address  text
);
