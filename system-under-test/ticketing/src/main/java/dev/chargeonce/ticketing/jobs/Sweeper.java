package dev.chargeonce.ticketing.jobs;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.LockingTaskExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs one pass of a job over the bookings that are due, under that job's ShedLock lock. */
@Component
public class Sweeper {
    private static final Logger log = LoggerFactory.getLogger(Sweeper.class);

    private final LockingTaskExecutor locks;
    private final JobSettings settings;

    Sweeper(LockProvider locks, JobSettings settings) {
        this.settings = settings;
        this.locks = new DefaultLockingTaskExecutor(locks);
    }

    /** The list is read before the lock is taken, so that an idle job writes nothing. {@code work} must check again. */
    public void sweep(String job, List<UUID> due, Consumer<UUID> work) {
        if (due.isEmpty()) {
            return;
        }
        Runnable pass = () -> due.forEach(bookingId -> attempt(job, bookingId, work));
        locks.executeWithLock(pass, new LockConfiguration(Instant.now(), job, settings.lease(), Duration.ZERO));
    }

    private static void attempt(String job, UUID bookingId, Consumer<UUID> work) {
        try {
            work.accept(bookingId);
        } catch (RuntimeException e) {
            log.warn("The {} job will try booking {} again: {}", job, bookingId, e.toString());
        }
    }
}
