package dev.chargeonce.links.toxic;

import dev.chargeonce.api.ClockFollower;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The time by which toxics hold bytes back. It follows a run that skips time. */
public final class ToxicClock implements ClockFollower {
    private final Map<Stage, Long> dueNanos = new ConcurrentHashMap<>();
    private volatile long skippedNanos;
    private volatile @Nullable String whyRealTime;

    long nowNanos() {
        return System.nanoTime() + skippedNanos;
    }

    void waits(Stage stage, long leftNanos) {
        dueNanos.put(stage, nowNanos() + Math.min(leftNanos, NO_LIMIT.toNanos()));
    }

    void waitsNoMore(Stage stage) {
        dueNanos.remove(stage);
    }

    public void keepRealTime(String why) {
        whyRealTime = why;
    }

    @Override
    public Duration room() {
        long now = nowNanos();
        return Duration.ofNanos(dueNanos.values().stream()
                .mapToLong(due -> Math.max(0, due - now))
                .min()
                .orElse(NO_LIMIT.toNanos()));
    }

    @Override
    public void moveTo(Duration skipped) {
        skippedNanos = skipped.toNanos();
        dueNanos.keySet().forEach(Stage::advanceSoon);
    }

    @Override
    public Optional<String> whyRealTime() {
        return Optional.ofNullable(whyRealTime);
    }
}
