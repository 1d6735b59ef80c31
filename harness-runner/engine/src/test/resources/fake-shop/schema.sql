create table orders (id serial, order_key, amount number, status, product);
create table outbox (id serial, order_key, sent);
create table points (order_id number, amount number);
create table refunds (order_key, refund_key, dollars);
create table products (ref, stock number);
