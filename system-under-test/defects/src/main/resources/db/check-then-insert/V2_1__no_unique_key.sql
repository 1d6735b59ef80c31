-- A plain index where the unique constraint should be.
alter table idempotency_keys
    drop constraint idempotency_keys_pkey,
    add column id bigint generated always as identity primary key;

create index idempotency_keys_by_key on idempotency_keys (key);
