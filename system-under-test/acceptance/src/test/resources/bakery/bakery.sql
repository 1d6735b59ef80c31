create table "Order" (id serial primary key, ticket text unique not null, price integer not null, state text not null default 'NEW');
create table tills (order_id integer, taken integer);
create table loaves (ticket text, order_id integer);
create table notes (order_id integer);
-- A failed send moves its row to the other partition.
create table "OutboxMessage" (id serial, "orderId" integer not null, kind text not null, failures integer not null default 0, state text default 'FRESH')
  partition by list (state);
create table fresh_messages partition of "OutboxMessage" for values in ('FRESH');
create table failed_messages partition of "OutboxMessage" default;

create function ring_up(wanted integer) returns void language plpgsql as $$
begin
  insert into tills select id, price from "Order" where id = wanted;
  update "Order" set state = 'SOLD' where id = wanted;
end $$;

create function note_sale() returns trigger language plpgsql as $$
begin
  insert into notes values (new.id);
  return new;
end $$;
create trigger noted after update on "Order" for each row when (new.state = 'SOLD') execute function note_sale();
