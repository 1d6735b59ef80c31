create table rentals (
  id uuid primary key,
  request_key text not null unique,
  bike text not null,
  price bigint not null,
  card text not null, -- Empty if the customer pays in the browser.
  status text not null,
  needs_operator boolean not null default false,
  created_at timestamptz not null default now()
);
create index on rentals (created_at) where status = 'BOOKED';

create table bike_moves (
  rental uuid not null references rentals,
  kind text not null
);
