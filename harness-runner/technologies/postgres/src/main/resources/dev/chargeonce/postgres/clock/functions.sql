-- Puts functions that add the skipped time in the place of those that read the machine's clock. All are in pg_catalog,
-- where no migration tool looks. The skipped time is the position of a replication origin: a number in shared memory
-- that all databases see at once, whatever their snapshots, and that costs no commit to change.
set local search_path = pg_catalog;

alter function now() rename to chargeonce_real_now;
alter function transaction_timestamp() rename to chargeonce_real_transaction_timestamp;
alter function statement_timestamp() rename to chargeonce_real_statement_timestamp;
alter function clock_timestamp() rename to chargeonce_real_clock_timestamp;
alter function timeofday() rename to chargeonce_real_timeofday;

create function pg_catalog.chargeonce_micros(timestamptz) returns bigint language sql stable
  as $$ select (date_part('epoch', $1) * 1000000)::bigint $$;

-- For each transaction or statement that was open when the clock moved: its real start, and what was skipped before it.
create function pg_catalog.chargeonce_open() returns jsonb language plpgsql as $$
declare content text;
begin
  for attempt in 1..1000 loop
    content := pg_read_file('chargeonce_clock', 0, 1000000, true);
    -- COPY empties the file before it writes.
    if content is null or right(content, 1) = chr(10) then return coalesce(content, '{}')::jsonb; end if;
    perform pg_sleep(0.001);
  end loop;
  return '{}';
end $$;

-- What had been skipped at that real time, or by now if it is null, as the text of an interval.
create function pg_catalog.chargeonce_skipped(began timestamptz) returns text language plpgsql security definer as $$
declare micros bigint := coalesce(pg_replication_origin_progress('chargeonce_skipped', false) - '0/0', 0);
begin
  if chargeonce_micros(began) <= pg_replication_origin_progress('chargeonce_open', false) - '0/0' then
    micros := coalesce((chargeonce_open() ->> chargeonce_micros(began)::text)::bigint, micros);
  end if;
  return (micros * 0.000001)::text || ' seconds';
end $$;

create function pg_catalog.chargeonce_set(origin text, number bigint) returns void language plpgsql as $$
begin
  perform pg_replication_origin_advance(origin, (to_hex(number >> 32) || '/' || to_hex(number & 4294967295))::pg_lsn);
end $$;

create function pg_catalog.chargeonce_note_open() returns void language plpgsql as $$
declare
  skipped bigint := coalesce(pg_replication_origin_progress('chargeonce_skipped', false) - '0/0', 0);
  noted jsonb := chargeonce_open();
begin
  select coalesce(jsonb_object_agg(began, coalesce(noted -> began, to_jsonb(skipped))), '{}') into noted
    from (select chargeonce_micros(unnest(array[xact_start, query_start]))::text as began
          from pg_stat_get_activity(null) where xact_start is not null and pid <> pg_backend_pid()) as sessions
    where began is not null;
  execute format('copy (select %L) to %L', noted, current_setting('data_directory') || '/chargeonce_clock');
  perform chargeonce_set('chargeonce_open', chargeonce_micros(chargeonce_real_clock_timestamp()));
end $$;

create function pg_catalog.chargeonce_skipped_at_begin() returns text language plpgsql stable as $$
begin
  return set_config('chargeonce.skipped', chargeonce_skipped(chargeonce_real_now()), true);
end $$;

-- A filter calls it for each row, so the transaction keeps the answer in a setting.
create function pg_catalog.now() returns timestamptz language sql stable as $$
  select chargeonce_real_now()
    + coalesce(nullif(current_setting('chargeonce.skipped', true), ''), chargeonce_skipped_at_begin())::interval $$;
create function pg_catalog.transaction_timestamp() returns timestamptz language sql stable as 'select now()';
create function pg_catalog.statement_timestamp() returns timestamptz language plpgsql stable as $$
begin
  return chargeonce_real_statement_timestamp() + chargeonce_skipped(chargeonce_real_statement_timestamp())::interval;
end $$;
create function pg_catalog.clock_timestamp() returns timestamptz language sql
  as 'select chargeonce_real_clock_timestamp() + chargeonce_skipped(null)::interval';
create function pg_catalog.timeofday() returns text language sql
  as $$ select to_char(clock_timestamp(), 'Dy Mon DD HH24:MI:SS.US YYYY TZ') $$;

-- The wire turns each keyword into a call of the function of the same name, so a column keeps its label.
create function pg_catalog."current_timestamp"() returns timestamptz language sql stable as 'select now()';
create function pg_catalog."localtimestamp"() returns timestamp language sql stable as 'select now()::timestamp';
create function pg_catalog."current_date"() returns date language sql stable as 'select now()::date';
create function pg_catalog."current_time"() returns timetz language sql stable as 'select now()::timetz';
create function pg_catalog."localtime"() returns time language sql stable as 'select now()::time';
create function pg_catalog."current_timestamp"(int) returns timestamptz language sql stable
  as 'select pg_catalog.timestamptz(now(), least($1, 6))';
create function pg_catalog."localtimestamp"(int) returns timestamp language sql stable
  as 'select pg_catalog.timestamp(now()::timestamp, least($1, 6))';
create function pg_catalog."current_time"(int) returns timetz language sql stable
  as 'select pg_catalog.timetz(now()::timetz, least($1, 6))';
create function pg_catalog."localtime"(int) returns time language sql stable
  as 'select pg_catalog.time(now()::time, least($1, 6))';

create or replace function pg_catalog.age(timestamptz) returns interval language sql stable strict
  as 'select age(now()::date::timestamptz, $1)';
create or replace function pg_catalog.age(timestamp) returns interval language sql stable strict
  as 'select age(now()::date::timestamp, $1)';
create or replace function pg_catalog.pg_sleep_until(timestamptz) returns void language sql strict
  as $$ select pg_sleep(date_part('epoch', $1) - date_part('epoch', clock_timestamp())) $$;
