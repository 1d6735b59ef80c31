package dev.chargeonce.postgres.clock;

import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerTimer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server's process for one connection, as the bytes to and from it show it. Thread-safe. */
public final class Backend {
    /** How long the server may wait for bytes that the wire has sent, before the wire's count is taken to be wrong. */
    private static final Duration IN_TRANSIT = Duration.ofMillis(200);

    /** How long a signal may go without effect, before it is sent again. */
    private static final Duration SIGNAL_LIMIT = Duration.ofSeconds(2);

    private final PostgresClock clock;
    private final SessionTimeouts timeouts;
    private int pid;

    /** The start-up is answered like a query. */
    private int unanswered = 1;

    private boolean unsynced;
    private boolean inTransaction;
    private boolean copying;
    private boolean closed;
    private boolean noted;
    private Moment since;
    private Moment transactionSince;
    private Moment waitingSince;
    private List<Integer> waitingFor = List.of();
    private @Nullable Timeout fired;
    private Moment firedAt;

    Backend(PostgresClock clock, Map<Timeout, Duration> initial) {
        this.clock = clock;
        this.timeouts = new SessionTimeouts(initial);
        since = clock.now();
        transactionSince = since;
        waitingSince = since;
        firedAt = since;
    }

    public synchronized void identify(int pid) {
        this.pid = pid;
    }

    /** A message has gone out. If it ends a group, the server will answer it with a ReadyForQuery. */
    public synchronized void requested(boolean endsGroup) {
        if (!isPending()) {
            progressed();
            transactionSince = inTransaction ? transactionSince : since;
        }
        unsynced = !endsGroup;
        unanswered += endsGroup ? 1 : 0;
        clock.changed();
    }

    public synchronized void change(List<TimeoutChange> changes) {
        changes.forEach(timeouts::change);
    }

    public synchronized void completed(String tag) {
        if (tag.equals("ROLLBACK")) {
            timeouts.rolledBack();
        } else if (tag.equals("COMMIT") || tag.equals("PREPARE TRANSACTION")) {
            timeouts.transactionEnded();
            transactionSince = clock.now();
        }
        copying = false;
        progressed();
    }

    /** Returns the timeout, if this error is the answer to the signal that stood in for one. */
    public synchronized @Nullable Timeout failed(String sqlState) {
        Timeout cause = fired;
        timeouts.rolledBack();
        copying = false;
        return cause != null && cause.sqlStateOfSignal().equals(sqlState) ? cause : null;
    }

    /** The server now waits for rows, and ignores a Sync that it has been sent with an Execute. */
    public synchronized void copiesIn(boolean extended) {
        copying = true;
        if (extended && unanswered > 0) {
            unanswered--;
            unsynced = true;
        }
    }

    public synchronized void ready(boolean inTransaction) {
        this.inTransaction = inTransaction;
        unanswered = Math.max(0, unanswered - 1);
        fired = fired != null && fired.endsSession() ? fired : null;
        if (!isPending()) {
            timeouts.ready(inTransaction);
        }
        progressed();
    }

    /** The process outlives its connection for as long as it waits for a lock. */
    public synchronized void closed() {
        closed = true;
        if (!isPending() || pid == 0) {
            leave();
        }
        clock.changed();
    }

    /** It runs no more statements: it has ended, or streams the log. */
    public void leave() {
        clock.forget(this);
    }

    private void progressed() {
        since = clock.now();
        waitingFor = List.of();
        noted = false;
        clock.changed();
    }

    synchronized int pid() {
        return pid;
    }

    synchronized boolean isPending() {
        return unanswered > 0 || unsynced;
    }

    /** Whether it has a transaction or statement whose start the server has yet to note. It is true only once. */
    synchronized boolean takeUnnotedStart() {
        boolean unnoted = !noted && (inTransaction || isPending());
        noted = true;
        return unnoted;
    }

    /** The timeouts that are running. Missing while only real time can bring what happens next. */
    synchronized Optional<Map<Timeout, ServerTimer>> timers(Waits waits, Moment now) {
        if (fired != null && now.realSince(firedAt).compareTo(SIGNAL_LIMIT) < 0) {
            return Optional.empty();
        }
        if (!isPending()) {
            return idleTimers();
        }
        Waits.Wait wait = waits.of(pid);
        if (wait == null) {
            if (closed && waits.isComplete()) {
                leave();
            }
            // With no process id, the server waits for a password.
            return pid == 0 ? Optional.of(Map.of()) : Optional.empty();
        }
        if (wait.isForLock()) {
            if (!wait.blockers().equals(waitingFor)) {
                waitingFor = wait.blockers();
                waitingSince = now;
            }
            return running(Map.of(
                    Timeout.STATEMENT, since, Timeout.LOCK, waitingSince, Timeout.TRANSACTION, transactionSince));
        }
        if (!wait.isForClient()
                || (unanswered > 0 && !copying && now.realSince(since).compareTo(IN_TRANSIT) < 0)) {
            return Optional.empty();
        }
        if (wait.isIdle() && !unsynced) {
            return idleTimers();
        }
        return running(
                copying || unanswered > 0
                        ? Map.of(Timeout.STATEMENT, since, Timeout.TRANSACTION, transactionSince)
                        : Map.of(Timeout.TRANSACTION, transactionSince));
    }

    private Optional<Map<Timeout, ServerTimer>> idleTimers() {
        return running(
                inTransaction
                        ? Map.of(Timeout.IDLE_IN_TRANSACTION, since, Timeout.TRANSACTION, transactionSince)
                        : Map.of(Timeout.IDLE_SESSION, since));
    }

    private Optional<Map<Timeout, ServerTimer>> running(Map<Timeout, Moment> starts) {
        Map<Timeout, ServerTimer> timers = new EnumMap<>(Timeout.class);
        for (Map.Entry<Timeout, Moment> start : starts.entrySet()) {
            Timeout timeout = start.getKey();
            Duration length = timeouts.of(timeout);
            if (!clock.canFire(timeout, length)) {
                return Optional.empty();
            }
            if (!length.isZero()) {
                timers.put(timeout, new ServerTimer(start.getValue(), length));
            }
        }
        return Optional.of(timers);
    }

    synchronized void firing(Timeout timeout, Moment now) {
        fired = timeout;
        firedAt = now;
    }
}
