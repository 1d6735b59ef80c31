create table outbox (
  position bigserial primary key,
  id uuid not null unique,
  rental uuid not null,
  body text not null,
  status text not null,
  attempts int not null default 0,
  due_at timestamptz not null default now(),
  created_at timestamptz not null default now()
);
create index on outbox (position) where status = 'PENDING';

create table inbox (
  id text primary key,
  created_at timestamptz not null default now()
);
