package dev.chargeonce.redis.clock;

import dev.chargeonce.redis.resp.Request;
import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerTimer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What of one connection bears on the clock: its blocked commands, its watched keys and its open MULTI. Thread-safe. */
public final class ClientTimers {
    /** How long an unblocking may go without effect, before it is sent again. */
    private static final Duration UNBLOCK_LIMIT = Duration.ofSeconds(2);

    /** {@code position} counts the replies that come before its own. */
    private record Blocking(long position, Duration limit) {}

    private final RedisClock clock;
    private final Deque<Blocking> blocking = new ArrayDeque<>();
    private final Set<String> watched = new HashSet<>();
    private @Nullable String id;
    private @Nullable ServerTimer timer;
    private @Nullable Moment unblockedAt;
    private long answered;
    private long lastExpiryChange = -1;
    private boolean queuedDate;

    ClientTimers(RedisClock clock) {
        this.clock = clock;
    }

    /** Whether the server must be asked for the connection's id before this request. */
    public synchronized boolean needsIdFor(Request request) {
        return id == null && !TimeUse.blocksFor(request).isZero();
    }

    public synchronized void identify(String id) {
        this.id = id;
    }

    /**
     * A command has gone out.
     *
     * @param position how many replies come before its own, or -1 if it gets none
     * @param queued whether it waits in a MULTI
     */
    public synchronized void sent(Request request, TimeUse use, long position, boolean queued) {
        switch (request.name()) {
            case "watch" -> watched.addAll(queued ? List.of() : request.wordsFrom(1));
            case "exec", "discard", "reset" -> transactionEnded();
            case "unwatch" -> watched.removeIf(key -> !queued);
            default -> {}
        }
        if (use.expiry()) {
            lastExpiryChange = Math.max(lastExpiryChange, position);
            clock.expiryChanged();
        }
        // An entry's id may be a little old, but any other date would be wrong by what is skipped before the EXEC.
        queuedDate |= queued && use.dates() && !request.name().equals("xadd");
        Duration limit = queued ? Duration.ZERO : TimeUse.blocksFor(request);
        if (!limit.isZero() && position < 0) {
            clock.keepRealTime("got a blocking command from a client that has turned replies off");
        } else if (!limit.isZero()) {
            blocking.add(new Blocking(position, limit));
            startTimer();
        }
    }

    public synchronized void transactionEnded() {
        watched.clear();
        queuedDate = false;
    }

    /** The server has given this many replies in all. */
    public synchronized void answered(long count) {
        if (answered <= lastExpiryChange) {
            // A pass over the keys may have come between the request and its effect.
            clock.expiryChanged();
        }
        answered = count;
        if (blocking.removeIf(command -> command.position < count)) {
            timer = null;
            unblockedAt = null;
        }
        startTimer();
    }

    /** A command begins to block when all before it have been answered. */
    private void startTimer() {
        Blocking first = blocking.peek();
        if (timer == null && first != null && first.position == answered) {
            timer = new ServerTimer(clock.now(), first.limit);
        }
    }

    public void closed() {
        clock.forget(this);
    }

    synchronized List<String> watched() {
        return List.copyOf(watched);
    }

    /** Its timer, by the connection's id. Missing while only real time can bring what happens next. */
    synchronized Optional<Map<String, ServerTimer>> timers(Moment now) {
        if (queuedDate || (unblockedAt != null && now.realSince(unblockedAt).compareTo(UNBLOCK_LIMIT) < 0)) {
            return Optional.empty();
        }
        if (timer == null) {
            return Optional.of(Map.of());
        }
        return id == null ? Optional.empty() : Optional.of(Map.of(id, timer));
    }

    synchronized void unblocking(Moment now) {
        unblockedAt = now;
    }
}
