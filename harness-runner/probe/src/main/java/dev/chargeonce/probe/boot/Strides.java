package dev.chargeonce.probe.boot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

import java.util.IdentityHashMap;

/**
 * Says how far this JVM's clock may be moved: to its next deadline, except that a poll may be late. A poll is a kind of
 * wait, of about one length in threads of one name, that has come round three times while the system did nothing new.
 */
final class Strides {
    private static final int TURNS_OF_A_POLL = 3;
    private static final long SHORT_NANOS = 1_100 * Time.NANOS_PER_MILLI;

    /** As late as a busy machine may be with any thread. */
    private static final long JITTER_NANOS = 100 * Time.NANOS_PER_MILLI;

    /** Threads that are named for their work would otherwise fill the memory. */
    private static final int MOST_KINDS = 10_000;

    private static final class Kind {
        @Nullable
        Deadline turn;

        int turns;
        int turnsSinceProgress;
    }

    private final Map<String, Kind> kinds = new HashMap<>();
    private IdentityHashMap<Deadline, Kind> lastSeen = new IdentityHashMap<>();
    private long lastProgress;

    /**
     * @param progress changes whenever the system does something new
     * @param quietNanos how long ago that was
     * @param strideNanos how late a poll may be
     */
    long room(long progress, long quietNanos, long strideNanos) {
        if (kinds.size() > MOST_KINDS) {
            kinds.clear();
        }
        if (progress != lastProgress) {
            lastProgress = progress;
            for (Kind kind : kinds.values()) {
                kind.turnsSinceProgress = 0;
            }
        }
        List<Deadline> pending = Schedules.pending();
        pending.addAll(Waits.pending());
        IdentityHashMap<Deadline, Kind> seen = new IdentityHashMap<>();
        for (Deadline deadline : pending) {
            Kind known = lastSeen.get(deadline);
            seen.put(deadline, known == null ? kindOf(deadline) : known);
        }
        lastSeen = seen;
        long now = Time.nanoTime();
        long room = Long.MAX_VALUE;
        for (Map.Entry<Deadline, Kind> each : seen.entrySet()) {
            Deadline deadline = each.getKey();
            Kind kind = each.getValue();
            // Ten threads of a pool that wait side by side are one turn.
            if (!seen.containsKey(kind.turn)) {
                kind.turn = deadline;
                kind.turns++;
                kind.turnsSinceProgress++;
            }
            room = Math.min(room, deadline.dueNanos - now + lateness(deadline, kind, quietNanos, strideNanos));
        }
        return Math.max(0, room);
    }

    private static long lateness(Deadline deadline, Kind kind, long quietNanos, long strideNanos) {
        if (kind.turnsSinceProgress > TURNS_OF_A_POLL && deadline.lengthNanos <= quietNanos / TURNS_OF_A_POLL) {
            return Math.max(JITTER_NANOS, strideNanos);
        }
        return kind.turns > TURNS_OF_A_POLL && deadline.lengthNanos <= SHORT_NANOS
                ? Math.min(JITTER_NANOS, deadline.lengthNanos)
                : 0;
    }

    /** Lengths within a factor of four count as one, as many loops wait for what is left of their period. */
    private Kind kindOf(Deadline deadline) {
        String name = deadline.owner().concat(String.valueOf(Long.numberOfLeadingZeros(deadline.lengthNanos) / 2));
        Kind kind = kinds.get(name);
        if (kind == null) {
            kind = new Kind();
            kinds.put(name, kind);
        }
        return kind;
    }
}
