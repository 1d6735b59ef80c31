package dev.chargeonce.rental.support;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Periodic work, each on a thread of its own. */
public final class Jobs {
    private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);

    /** One turn of a job. */
    public interface Turn {
        void run() throws Exception;
    }

    private Jobs() {}

    public static void every(Duration gap, String name, Turn turn) {
        schedule(gap, name, () -> {
            try {
                turn.run();
            } catch (Exception e) {
                LOG.warn("{} failed, and will run again: {}", name, e.toString());
            }
        });
    }

    /** An exception ends the schedule. */
    public static void schedule(Duration gap, String name, Runnable turn) {
        var unused = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, name))
                .scheduleWithFixedDelay(turn, 0, gap.toMillis(), TimeUnit.MILLISECONDS);
    }
}
