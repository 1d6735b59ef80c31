package dev.chargeonce.postgres.clock;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** The lengths of one session's timeouts. A change that a rollback may have undone leaves a length unknown. */
final class SessionTimeouts {
    private final Map<Timeout, Duration> initial;
    private final Map<Timeout, Duration> committed = new EnumMap<>(Timeout.class);
    private final Map<Timeout, Duration> uncommitted = new EnumMap<>(Timeout.class);
    private final Map<Timeout, Duration> local = new EnumMap<>(Timeout.class);
    private boolean undone;
    private boolean ended;

    SessionTimeouts(Map<Timeout, Duration> initial) {
        this.initial = initial;
        committed.putAll(initial);
    }

    /** Zero if it is off. */
    Duration of(Timeout timeout) {
        return local.getOrDefault(
                timeout, uncommitted.getOrDefault(timeout, committed.getOrDefault(timeout, Duration.ZERO)));
    }

    void change(TimeoutChange change) {
        Duration length = requireNonNullElse(change.length(), initial.getOrDefault(change.timeout(), Duration.ZERO));
        local.remove(change.timeout());
        (change.scope() == TimeoutChange.Scope.TRANSACTION ? local : uncommitted).put(change.timeout(), length);
    }

    /** A statement has failed, or has rolled back all or a part of a transaction. */
    void rolledBack() {
        undone = true;
    }

    /** A transaction has ended, and another may have begun in the same request. */
    void transactionEnded() {
        ended = true;
    }

    /** The server has answered all requests. */
    void ready(boolean inTransaction) {
        if (undone) {
            uncommitted.replaceAll((timeout, length) -> Timeout.UNKNOWN);
        }
        if (undone || ended) {
            local.replaceAll((timeout, length) -> Timeout.UNKNOWN);
        }
        if (!inTransaction) {
            committed.putAll(uncommitted);
            uncommitted.clear();
            local.clear();
        }
        undone = false;
        ended = false;
    }
}
