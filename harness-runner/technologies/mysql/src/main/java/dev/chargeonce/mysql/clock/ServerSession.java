package dev.chargeonce.mysql.clock;

import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerTimer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server's side of one connection, as the wire has seen it. Thread-safe. */
public final class ServerSession {
    /** How long the server may wait for bytes that the wire has sent, before its answer is taken to be held up. */
    private static final Duration IN_TRANSIT = Duration.ofMillis(200);

    /** How long a KILL may go without effect, before it is sent again. */
    private static final Duration KILL_LIMIT = Duration.ofSeconds(2);

    private static final int INTERRUPTED = 1317;
    private static final Map<String, String> ERRORS = Map.of(
            Timeouts.ROW_LOCK,
            "1205",
            Timeouts.TABLE_LOCK,
            "1205",
            Timeouts.STATEMENT,
            "1969",
            Timeouts.SELECT,
            "3024");

    private final MySqlClock clock;
    private final long id;
    private final boolean interactive;
    private final Runnable hangUp;
    private Timeouts timeouts = Timeouts.NONE;
    private boolean mustAsk;
    private @Nullable TimeUse pending;
    private boolean inTransaction;
    private boolean closed;
    private Moment since;
    private Moment waitingSince;
    private Waits.Kind waitingFor = Waits.Kind.OTHER;
    private @Nullable String fired;
    private Moment firedAt;

    ServerSession(MySqlClock clock, long id, boolean interactive, Runnable hangUp) {
        this.clock = clock;
        this.id = id;
        this.interactive = interactive;
        this.hangUp = hangUp;
        since = clock.now();
        waitingSince = since;
        firedAt = since;
        reset();
    }

    /** Its variables are those of a new session again. */
    public synchronized void reset() {
        timeouts = clock.defaults();
        mustAsk = interactive || clock.defaultsMayDiffer();
    }

    public synchronized void requested(TimeUse use) {
        pending = use;
        mustAsk |= use.changesSession();
        fired = null;
        progressed();
    }

    public synchronized void answered(boolean inTransaction) {
        this.inTransaction = inTransaction;
        pending = null;
        fired = null;
        progressed();
    }

    private void progressed() {
        since = clock.now();
        waitingFor = Waits.Kind.OTHER;
        clock.changed();
    }

    /** The query for its timeouts, once after they may have changed. */
    public synchronized Optional<String> takeQuestion() {
        boolean asks = mustAsk && !clock.defaults().lengths().isEmpty();
        mustAsk = false;
        return asks ? Optional.of(clock.defaults().query()) : Optional.empty();
    }

    public synchronized void learn(String answer) {
        timeouts = Timeouts.in(answer);
        if (timeouts.lengths().isEmpty()) {
            clock.keepRealTime("did not tell the timeouts of a session");
        }
    }

    /** The code of a timeout's error, if this one is the answer to the KILL that stood in for it. */
    public synchronized Optional<String> errorInPlaceOf(int number) {
        return number == INTERRUPTED && fired != null ? Optional.ofNullable(ERRORS.get(fired)) : Optional.empty();
    }

    /** The session outlives its connection for as long as it waits for a lock. */
    public synchronized void closed() {
        closed = true;
        if (pending == null) {
            leave();
        }
        clock.changed();
    }

    /** It runs no more statements: it has ended, or streams the binlog. */
    public void leave() {
        clock.forget(this);
    }

    long id() {
        return id;
    }

    synchronized boolean isPending() {
        return pending != null;
    }

    /** The timeouts that are running. Missing while only real time can bring what happens next. */
    synchronized Optional<Map<String, ServerTimer>> timers(Waits waits, Moment now) {
        if (fired != null && now.realSince(firedAt).compareTo(KILL_LIMIT) < 0) {
            return Optional.empty();
        }
        if (pending == null) {
            return idleTimers();
        }
        Waits.Kind kind = waits.bySession().get(id);
        if (kind == null && closed && waits.isComplete()) {
            leave();
        }
        if (kind == null || kind == Waits.Kind.OTHER) {
            return Optional.empty();
        }
        if (kind == Waits.Kind.CLIENT) {
            return now.realSince(since).compareTo(IN_TRANSIT) < 0 ? Optional.empty() : idleTimers();
        }
        if (kind != waitingFor) {
            waitingFor = kind;
            waitingSince = now;
        }
        return pending.canBeInterrupted() && clock.canEndLockWaits()
                ? Optional.of(lockTimers(pending))
                : Optional.empty();
    }

    private Map<String, ServerTimer> lockTimers(TimeUse statement) {
        Timeouts lengths = timeouts.with(statement.own());
        String lock = waitingFor == Waits.Kind.ROW_LOCK ? Timeouts.ROW_LOCK : Timeouts.TABLE_LOCK;
        Map<String, ServerTimer> timers = new HashMap<>(Map.of(
                lock,
                new ServerTimer(waitingSince, lengths.of(lock)),
                Timeouts.STATEMENT,
                new ServerTimer(since, lengths.of(Timeouts.STATEMENT))));
        if (statement.isSelect()) {
            timers.put(Timeouts.SELECT, new ServerTimer(since, lengths.of(Timeouts.SELECT)));
        }
        timers.values().removeIf(timer -> timer.length().isZero());
        return timers;
    }

    private Optional<Map<String, ServerTimer>> idleTimers() {
        // Which of these two counts depends on whether the transaction has written, which only the server knows.
        if (inTransaction
                && !timeouts.of(Timeouts.IDLE_READER)
                        .plus(timeouts.of(Timeouts.IDLE_WRITER))
                        .isZero()) {
            return Optional.empty();
        }
        Duration ofTransaction = inTransaction ? timeouts.of(Timeouts.IDLE_TRANSACTION) : Duration.ZERO;
        Duration length = ofTransaction.isZero() ? timeouts.of(Timeouts.IDLE) : ofTransaction;
        return Optional.of(length.isZero() ? Map.of() : Map.of(Timeouts.IDLE, new ServerTimer(since, length)));
    }

    /** Ends an idle session itself. Returns whether a statement must be interrupted instead. */
    synchronized boolean fire(String timeout, Moment now) {
        fired = timeout;
        firedAt = now;
        if (timeout.equals(Timeouts.IDLE)) {
            hangUp.run();
        }
        return !timeout.equals(Timeouts.IDLE);
    }
}
