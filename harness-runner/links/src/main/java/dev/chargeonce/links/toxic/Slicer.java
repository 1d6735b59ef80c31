package dev.chargeonce.links.toxic;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Cuts the stream into pieces of {@code average_size}, give or take {@code size_variation}, {@code delay} µs apart. */
final class Slicer implements Toxic {
    private @Nullable Long lastPassNanos;

    @Override
    public void advance(Stage stage) {
        long delayNanos = TimeUnit.MICROSECONDS.toNanos(stage.attribute("delay"));
        while (stage.hasBytes() && (lastPassNanos == null || stage.waited(lastPassNanos, delayNanos))) {
            double variation = stage.random().nextDouble(-1, 1) * stage.attribute("size_variation");
            stage.pass(Math.max(1, Math.round(stage.attribute("average_size") + variation)));
            lastPassNanos = stage.nowNanos();
        }
    }
}
