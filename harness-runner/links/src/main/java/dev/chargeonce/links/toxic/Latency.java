package dev.chargeonce.links.toxic;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Delays each chunk by {@code latency} ms, give or take {@code jitter}, and keeps their order. */
final class Latency implements Toxic {
    // From -1 to 1. It is kept until its chunk leaves, as drawing again at each look would favour short delays.
    private @Nullable Double draw;

    @Override
    public void advance(Stage stage) {
        while (stage.hasBytes()) {
            if (draw == null) {
                draw = stage.random().nextDouble(-1, 1);
            }
            long millis = (long) (stage.attribute("latency") + draw * stage.attribute("jitter"));
            if (!stage.waited(stage.firstArrivalNanos(), TimeUnit.MILLISECONDS.toNanos(millis))) {
                return;
            }
            draw = null;
            stage.pass(stage.firstSize());
        }
    }
}
