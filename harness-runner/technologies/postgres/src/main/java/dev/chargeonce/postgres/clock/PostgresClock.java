package dev.chargeonce.postgres.clock;

import static dev.chargeonce.postgres.server.Login.MAINTENANCE_DATABASE;

import dev.chargeonce.sql.Connections;
import dev.chargeonce.sql.JdbcDialect;
import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerClock;
import dev.chargeonce.technology.ServerTimer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Keeps one server's time and timeouts on the run's clock. */
public final class PostgresClock extends ServerClock implements AutoCloseable {
    private static final String SETTINGS = "select name, setting from pg_settings where name like '%\\_timeout'"
            + " or name in ('synchronous_commit', 'shared_preload_libraries')";
    private static final String SETTINGS_OF_ROLES = "select unnest(setconfig) from pg_db_role_setting";

    /** What an image has put into a database never passed the wire. */
    private static final String HAS_OWN_DEFINITIONS = """
            select 1 from pg_attrdef where pg_get_expr(adbin, adrelid) ~* 'now|_timestamp|current_(time|date)|localtime'
            union all select 1 from pg_proc where oid >= 16384 and proname !~ '^chargeonce_'
              and pronamespace <> 'pg_catalog'::regnamespace and prosrc ~* 'current_(time|date)|localtime'
            """;

    /** Each has a process of its own that runs jobs by the machine's clock. */
    private static final Pattern SCHEDULER = Pattern.compile("pg_cron|pg_partman_bgw|timescaledb|pg_task|pg_squeeze");

    private static final List<String> REAL_TIMES =
            List.of("pg_xact_commit_timestamp", "pg_last_committed_xact", "uuid_extract_timestamp");
    private static final Pattern TIME_OF_SESSION =
            Pattern.compile("\\b(?:(?:xact|query|backend)_start|state_change)\\b");
    private static final Pattern FOREIGN_LANGUAGE = Pattern.compile("\\blanguage\\s+'?(plpython|plperl|pltcl|plv8)");
    private static final Pattern HANDLER = Pattern.compile("\\bwhen\\s+(?:others|lock_not_available|sqlstate)\\b");

    private final Connections connections;
    private final Set<Backend> backends = ConcurrentHashMap.newKeySet();
    private final Map<Timeout, Duration> defaults = new ConcurrentHashMap<>();
    private final Set<Timeout> setOutOfSight = ConcurrentHashMap.newKeySet();
    private final AtomicLong changes = new AtomicLong();
    private volatile boolean functionsCatchErrors;
    private volatile boolean commitsAsynchronously;
    private Waits waits = Waits.NOT_ASKED;
    private long changesAtWaits = -1;
    private long changesAtFlush;
    private boolean startsToNote;

    public PostgresClock(String server, JdbcDialect dialect) {
        super(server);
        connections = new Connections(server, dialect);
    }

    /** Must come before any database is made, as each is a copy of a template. */
    public void install() {
        String functions = resource(PostgresClock.class, "functions.sql");
        execute("alter database template0 allow_connections true");
        for (String database : ask("select datname from pg_database where datallowconn", row -> row.getString(1))) {
            if (!connections.ask(database, HAS_OWN_DEFINITIONS, row -> true).isEmpty()) {
                keepRealTime("came with definitions in '" + database + "' that read the time");
            }
            connections.runScript("the harness", database, List.of(functions));
        }
        execute("alter database template0 allow_connections false");
        execute(
                "select pg_replication_origin_create(name) from unnest('{chargeonce_skipped,chargeonce_open}'::text[]) name");
        ask(SETTINGS, row -> Map.entry(row.getString(1), row.getString(2)))
                .forEach(setting -> learn(setting.getKey(), setting.getValue()));
        ask(SETTINGS_OF_ROLES, row -> row.getString(1)).forEach(setting -> read("alter role set " + setting));
        begin();
    }

    private void learn(String setting, String value) {
        Timeout.named(setting).ifPresent(timeout -> defaults.put(timeout, Timeout.length(value)));
        if (setting.equals("synchronous_commit") && value.equals("off")) {
            commitsAsynchronously = true;
        }
        SCHEDULER.matcher(value).results().forEach(library -> keepRealTime("has " + library.group()));
    }

    /** The same SQL on the run's clock. {@code reused} is whether the server keeps it under a name. */
    public String rewrite(String sql, boolean reused) {
        return TimeKeywords.rewrite(sql, reused, this::keepRealTime);
    }

    /** As {@link #rewrite}, for the harness's own queries and scripts, which do not pass the wire. */
    public String readAndRewrite(String sql) {
        var unused = read(sql);
        return rewrite(sql, false);
    }

    /** Notes what this SQL means for the whole server, and returns what running it does to its session's timeouts. */
    public List<TimeoutChange> read(String typed) {
        String sql = typed.toLowerCase(Locale.ROOT);
        REAL_TIMES.stream().filter(sql::contains).forEach(name -> keepRealTime("was asked for " + name));
        if (sql.contains("pg_stat_activity") && TIME_OF_SESSION.matcher(sql).find()) {
            keepRealTime("was asked for the times in pg_stat_activity");
        }
        if (sql.contains("language")) {
            FOREIGN_LANGUAGE.matcher(sql).results().forEach(found -> keepRealTime("runs " + found.group(1)));
        }
        if (sql.contains("exception") && HANDLER.matcher(sql).find()) {
            functionsCatchErrors = true;
        }
        if (sql.contains("synchronous_commit")) {
            commitsAsynchronously = true;
        }
        List<TimeoutChange> found = TimeoutChange.in(sql);
        for (TimeoutChange change : found) {
            if (change.scope() == TimeoutChange.Scope.SERVER) {
                setOutOfSight.add(change.timeout());
            }
        }
        return found;
    }

    /** Follows a connection from its start-up packet on. */
    public Backend connected(Map<String, String> parameters) {
        if (parameters.toString().replace('-', '_').contains("synchronous_commit")) {
            commitsAsynchronously = true;
        }
        Map<Timeout, Duration> initial = new HashMap<>(defaults);
        initial.putAll(TimeoutChange.atStartUp(parameters));
        Backend backend = new Backend(this, initial);
        backends.add(backend);
        return backend;
    }

    void forget(Backend backend) {
        backends.remove(backend);
    }

    void changed() {
        changes.incrementAndGet();
    }

    /** A function can catch a lock timeout, but not the cancellation that would stand in for it. */
    boolean canFire(Timeout timeout, Duration length) {
        if (length.isNegative() || setOutOfSight.contains(timeout)) {
            if (timeout == Timeout.IDLE_SESSION) {
                keepRealTime("has an idle_session_timeout whose length the wire cannot read");
            }
            return false;
        }
        return length.isZero() || timeout != Timeout.LOCK || !functionsCatchErrors;
    }

    @Override
    protected Duration roomOfServer() {
        long seen = changes.get();
        if (commitsAsynchronously && seen != changesAtFlush) {
            flushLog();
            changesAtFlush = seen;
            return Duration.ZERO;
        }
        if (seen != changesAtWaits) {
            waits = backends.stream().anyMatch(Backend::isPending) ? Waits.ask(connections) : Waits.NOT_ASKED;
        }
        // The server breaks a deadlock itself, after its deadlock_timeout.
        Duration room = waits.hasDeadlock() ? Duration.ZERO : fireDue();
        changesAtWaits = room.compareTo(Duration.ZERO) > 0 ? seen : -1;
        return room;
    }

    /** Logical decoding sees a commit only once it is flushed. A commit that waits for that takes all before it along. */
    private void flushLog() {
        execute(
                "select set_config('synchronous_commit', 'local', true), txid_current(), chargeonce_set('chargeonce_skipped', ?)",
                skippedMicros());
    }

    /** Returns the time until the next timeout. */
    private Duration fireDue() {
        Moment now = now();
        Duration room = NO_LIMIT;
        for (Backend backend : backends) {
            room = least(
                    room,
                    ServerTimer.fireFirst(backend.timers(waits, now), now, timeout -> fire(backend, timeout, now)));
        }
        return room;
    }

    private void fire(Backend backend, Timeout timeout, Moment now) {
        backend.firing(timeout, now);
        String signal = timeout.endsSession() ? "pg_terminate_backend" : "pg_cancel_backend";
        if (ask("select " + signal + "(" + backend.pid() + ")", row -> row.getBoolean(1))
                .contains(false)) {
            backend.leave();
        }
    }

    @Override
    protected void moveServer() {
        for (Backend backend : backends) {
            startsToNote |= backend.takeUnnotedStart();
        }
        if (startsToNote) {
            execute("select chargeonce_note_open()");
            startsToNote = false;
        }
        execute("select chargeonce_set('chargeonce_skipped', ?)", skippedMicros());
        if (changes.get() != changesAtWaits) {
            // What was seen of the waits may be over, so their timeouts are left to the next look.
            waits = Waits.NOT_ASKED;
        }
        var unused = fireDue();
    }

    private long skippedMicros() {
        return skipped().toNanos() / 1_000;
    }

    @Override
    protected void forgetServer() {
        backends.clear();
        changed();
        connections.close();
    }

    private void execute(String sql, Object... values) {
        connections.execute(MAINTENANCE_DATABASE, sql, values);
    }

    private <T> List<T> ask(String sql, Connections.RowReader<T> reader) {
        return connections.ask(MAINTENANCE_DATABASE, sql, reader);
    }

    @Override
    public void close() {
        connections.close();
    }
}
