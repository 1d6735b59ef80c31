package dev.chargeonce.probe.boot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Says how far this JVM's clock may be moved: to its next deadline, except that a poll may be late. A wait is a poll if
 * its kind has come round before, and it was begun well after the system last did anything new. So is a periodic task
 * that has come round before.
 */
final class Strides {
    private static final int TURNS_OF_A_POLL = 3;
    private static final long SHORT_NANOS = 1_100 * Time.NANOS_PER_MILLI;

    /** As late as a busy machine may be with any thread. */
    private static final long JITTER_NANOS = 100 * Time.NANOS_PER_MILLI;

    /** A job that has waited this long may need several short waits before it shows as progress. */
    private static final long RARE_NANOS = 45 * 60_000 * Time.NANOS_PER_MILLI;

    private static final long CARE_AFTER_A_RARE_JOB_NANOS = 2_000 * Time.NANOS_PER_MILLI;

    /** Threads that are named for their work would otherwise fill the memory. */
    private static final int MOST_KINDS = 10_000;

    /** The waits of about one length in threads of one name. */
    private static final class Kind {
        int turns;
    }

    private final Map<String, Kind> kinds = new HashMap<>();
    private IdentityHashMap<Deadline, Kind> lastSeen = new IdentityHashMap<>();
    private long carefulUntilNanos = Time.nanoTime();

    /**
     * @param quietNanos how long the system has done nothing new
     * @param strideNanos how late a poll may be
     */
    long room(long quietNanos, long strideNanos) {
        long now = Time.nanoTime();
        long progress = now - quietNanos;
        List<Wait> waits = new ArrayList<>();
        for (Wait wait : Waits.pending()) {
            if (wait.needsTime(now)) {
                waits.add(wait);
            }
        }
        List<Deadline> pending = Schedules.pendingWith(waits);
        IdentityHashMap<Deadline, Kind> seen = new IdentityHashMap<>();
        for (Deadline deadline : pending) {
            Kind known = lastSeen.remove(deadline);
            seen.put(deadline, known == null ? kindOf(deadline) : known);
        }
        for (Map.Entry<Deadline, Kind> ended : lastSeen.entrySet()) {
            Deadline deadline = ended.getKey();
            if (deadline.lengthNanos >= RARE_NANOS
                    && now - deadline.dueNanos >= 0
                    && !isPoll(deadline, ended.getValue(), progress)) {
                carefulUntilNanos = now + CARE_AFTER_A_RARE_JOB_NANOS;
            }
            ended.getValue().turns++;
        }
        lastSeen = seen;
        long stride = now - carefulUntilNanos < 0 ? JITTER_NANOS : Math.max(JITTER_NANOS, strideNanos);
        long room = Long.MAX_VALUE;
        for (Map.Entry<Deadline, Kind> each : seen.entrySet()) {
            Deadline deadline = each.getKey();
            long lateness = isPoll(deadline, each.getValue(), progress) ? stride : jitter(deadline, each.getValue());
            room = Math.min(room, deadline.dueNanos - now + lateness);
        }
        return Math.max(0, room);
    }

    private static boolean isPoll(Deadline deadline, Kind kind, long progressNanos) {
        long begun = deadline.dueNanos - deadline.lengthNanos;
        return deadline.ownTurns >= TURNS_OF_A_POLL
                || (kind.turns >= TURNS_OF_A_POLL && begun - progressNanos >= deadline.lengthNanos / 2);
    }

    private static long jitter(Deadline deadline, Kind kind) {
        return kind.turns >= TURNS_OF_A_POLL && deadline.lengthNanos <= SHORT_NANOS
                ? Math.min(JITTER_NANOS, deadline.lengthNanos)
                : 0;
    }

    /** Lengths within a factor of four count as one, as many loops wait for what is left of their period. */
    private Kind kindOf(Deadline deadline) {
        if (kinds.size() > MOST_KINDS) {
            kinds.clear();
        }
        String name = deadline.owner().concat(String.valueOf(Long.numberOfLeadingZeros(deadline.lengthNanos) / 2));
        Kind kind = kinds.get(name);
        if (kind == null) {
            kind = new Kind();
            kinds.put(name, kind);
        }
        return kind;
    }
}
