package dev.chargeonce.mysql.clock;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.mysql.dialect.Flavour;
import dev.chargeonce.sql.ClockSkew;
import dev.chargeonce.sql.Connections;
import dev.chargeonce.sql.JdbcDialect;
import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerClock;
import dev.chargeonce.technology.ServerTimer;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Keeps one server's time and timeouts on the run's clock. The server has no clock to move, but each session has a
 * variable that stands in for one. So the time goes along with each statement that may read it.
 */
public final class MySqlClock extends ServerClock implements AutoCloseable {
    private static final String VARIABLES = "show global variables where variable_name in ('init_connect',"
            + " 'innodb_rollback_on_timeout', '" + String.join("', '", Timeouts.NAMES) + "')";

    /** What an image has put into a database never passed the wire. */
    private static final String DEFINITIONS = """
            select concat('create function ', routine_definition) from information_schema.routines
            where routine_schema not in ('sys', 'mysql') and routine_definition is not null
            union all select concat('create view ', view_definition) from information_schema.views
            where table_schema not in ('sys', 'mysql')
            union all select 'create event on schedule' from information_schema.events""";

    private static final int MICROS_SCALE = 6;
    private static final int NO_SUCH_SESSION = 1094;

    private final Connections connections;
    private final Set<ServerSession> sessions = ConcurrentHashMap.newKeySet();
    private final AtomicLong changes = new AtomicLong();
    private Flavour flavour = new Flavour("");
    private BooleanSupplier logIsRead = () -> true;
    private volatile Timeouts defaults = Timeouts.NONE;
    private volatile Duration ahead = Duration.ZERO;
    private volatile boolean defaultsMayDiffer;
    private volatile boolean routinesReadTime;
    private volatile boolean canEndLockWaits = true;
    private Waits waits = Waits.NOT_ASKED;
    private long changesAtWaits = -1;

    public MySqlClock(String server, JdbcDialect dialect) {
        super(server);
        connections = new Connections(server, dialect);
    }

    /** Learns the server's settings. {@code logIsRead} is false while a write may wait for a look at the binlog. */
    public void install(Flavour flavour, BooleanSupplier logIsRead) {
        this.flavour = flavour;
        this.logIsRead = logIsRead;
        Map<String, String> variables = new HashMap<>();
        connections
                .ask("", VARIABLES, row -> Map.entry(row.getString(1), requireNonNullElse(row.getString(2), "")))
                .forEach(variable -> variables.put(variable.getKey(), variable.getValue()));
        defaultsMayDiffer =
                !requireNonNullElse(variables.remove("init_connect"), "").isEmpty();
        // A KILL QUERY rolls back only the statement.
        canEndLockWaits = !"ON".equals(variables.get("innodb_rollback_on_timeout"));
        defaults = Timeouts.in(variables.toString());
        connections.ask("", DEFINITIONS, row -> row.getString(1)).forEach(sql -> note(new TimeUse(sql)));
        Instant asked = Instant.now();
        long micros = connections
                .ask(
                        "",
                        "select unix_timestamp(now(6)) * 1000000",
                        row -> row.getBigDecimal(1).longValue())
                .get(0);
        ahead = ClockSkew.of(asked, Instant.EPOCH.plus(micros, ChronoUnit.MICROS), Instant.now())
                .ahead();
        begin();
    }

    /** Follows a connection from its login on. {@code hangUp} closes it. */
    public ServerSession connected(long id, boolean interactive, Runnable hangUp) {
        ServerSession session = new ServerSession(this, id, interactive, hangUp);
        sessions.add(session);
        return session;
    }

    /** Notes what a query means for the whole server. Returns the statement to run just before it, if it needs one. */
    public Optional<String> before(TimeUse use) {
        note(use);
        Duration skipped = skipped();
        if (skipped.isZero() || !use.needsTime(routinesReadTime)) {
            return Optional.empty();
        }
        long micros = ChronoUnit.MICROS.between(
                Instant.EPOCH, Instant.now().plus(ahead).plus(skipped));
        return Optional.of(
                "SET timestamp=" + BigDecimal.valueOf(micros, MICROS_SCALE).toPlainString());
    }

    private void note(TimeUse use) {
        use.whyRealTime().ifPresent(this::keepRealTime);
        if (use.definesRoutineThatReadsTime()) {
            routinesReadTime = true;
        }
        if (use.definesRoutineThatSetsTimeout()) {
            keepRealTime("has a routine that sets a timeout");
        }
        if (use.changesServer()) {
            defaultsMayDiffer = true;
        }
    }

    Timeouts defaults() {
        return defaults;
    }

    boolean defaultsMayDiffer() {
        return defaultsMayDiffer;
    }

    boolean canEndLockWaits() {
        return canEndLockWaits;
    }

    void forget(ServerSession session) {
        sessions.remove(session);
    }

    void changed() {
        changes.incrementAndGet();
    }

    @Override
    protected Duration roomOfServer() {
        if (!logIsRead.getAsBoolean()) {
            return Duration.ZERO;
        }
        long seen = changes.get();
        if (seen != changesAtWaits) {
            Set<Long> pending = sessions.stream()
                    .filter(ServerSession::isPending)
                    .map(ServerSession::id)
                    .collect(toSet());
            waits = pending.isEmpty() ? Waits.NOT_ASKED : Waits.ask(connections, flavour, pending);
        }
        Duration room = fireDue();
        changesAtWaits = room.compareTo(Duration.ZERO) > 0 ? seen : -1;
        return room;
    }

    /** Returns the time until the next timeout. */
    private Duration fireDue() {
        Moment now = now();
        Duration room = NO_LIMIT;
        for (ServerSession session : sessions) {
            room = least(room, ServerTimer.fireFirst(session.timers(waits, now), now, timeout -> {
                if (session.fire(timeout, now)) {
                    interrupt(session);
                }
            }));
        }
        return room;
    }

    private void interrupt(ServerSession session) {
        try {
            connections.execute("", "kill query " + session.id());
        } catch (RunFailure e) {
            if (!(e.getCause() instanceof SQLException error && error.getErrorCode() == NO_SUCH_SESSION)) {
                throw e;
            }
        }
    }

    @Override
    protected void moveServer() {
        if (changes.get() != changesAtWaits) {
            // What was seen of the waits may be over, so their timeouts are left to the next look.
            waits = Waits.NOT_ASKED;
        }
        var unused = fireDue();
    }

    @Override
    protected void forgetServer() {
        sessions.clear();
        changed();
        connections.close();
    }

    @Override
    public void close() {
        connections.close();
    }
}
