package dev.chargeonce.history;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Turns the system's time, which events have, into time on the machine. The ends of rounds and of the run state both. */
public final class RealTime {
    private final NavigableMap<Long, Long> realByTime = new TreeMap<>();
    private final long systemMs;

    public RealTime(History history) {
        this.systemMs = history.lengthMs();
        history.all(Event.RoundEnded.class)
                .forEach(round ->
                        realByTime.put(round.atMs(), Objects.requireNonNullElse(round.realMs(), round.atMs())));
        history.all(Event.RunEnded.class)
                .forEach(end -> realByTime.put(end.atMs(), Objects.requireNonNullElse(end.realMs(), end.atMs())));
    }

    /** Exact at the end of a round, and before it as far back as no time was skipped. */
    public long of(long atMs) {
        Map.Entry<Long, Long> before = realByTime.floorEntry(atMs);
        Map.Entry<Long, Long> after = realByTime.ceilingEntry(atMs);
        long earliestMs = before == null ? 0 : before.getValue();
        if (after != null) {
            return Math.max(earliestMs, after.getValue() - (after.getKey() - atMs));
        }
        // A run that was cut short may have skipped hours since its last round.
        return before == null || before.getKey().equals(before.getValue()) ? atMs : earliestMs;
    }

    public long lengthMs() {
        return of(systemMs);
    }
}
