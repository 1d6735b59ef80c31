create table outbox_events (
    id             uuid primary key,
    position       bigint generated always as identity,
    aggregate_id   uuid        not null,
    topic          text        not null,
    type           text        not null,
    body           text        not null,
    correlation_id text        not null,
    causation_id   text        not null,
    traceparent    text        not null,
    status         text        not null default 'PENDING'
        check (status in ('PENDING', 'PROCESSING', 'PUBLISHED', 'FAILED')),
    attempts       integer     not null default 0,
    last_error     text,
    created_at     timestamptz not null default now(),
    due_at         timestamptz not null default now(),
    claimed_at     timestamptz,
    published_at   timestamptz
);

-- Partial indexes keep a poll cheap, however many rows have been sent.
create index outbox_pending on outbox_events (position) where status = 'PENDING';
create index outbox_claimed on outbox_events (claimed_at) where status = 'PROCESSING';
create index outbox_unsent on outbox_events (aggregate_id, topic, position) where status <> 'PUBLISHED';
create index outbox_sent on outbox_events (published_at) where status = 'PUBLISHED';

create table inbox_messages (
    consumer   text        not null,
    message_id uuid        not null,
    handled_at timestamptz not null default now(),
    primary key (consumer, message_id)
);

create index inbox_handled on inbox_messages (handled_at);
