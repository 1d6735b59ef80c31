-- A row with a due_at has a call to Stripe to come. A claim moves that time ahead, so it is both lease and back-off.
create table payments (
  id uuid primary key, -- The rental's.
  amount bigint not null,
  card text not null,
  status text not null,
  intent text not null default '',
  client_secret text not null default '',
  cancel_wanted boolean not null default false,
  attempts int not null default 0,
  reported boolean not null default false,
  due_at timestamptz default now(),
  created_at timestamptz not null default now()
);
create index on payments (due_at);

create table refunds (
  id uuid primary key,
  payment uuid not null references payments,
  amount bigint not null,
  ends_rental boolean not null,
  status text not null,
  attempts int not null default 0,
  reported boolean not null default false,
  due_at timestamptz default now()
);
create index on refunds (due_at);
