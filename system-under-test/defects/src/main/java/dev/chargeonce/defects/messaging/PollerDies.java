package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.messaging.outbox.OutboxSettings;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import dev.chargeonce.shop.messaging.outbox.Relay;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;

/** Polls from a scheduled executor, which silently cancels a task once it throws. One database error ends the relay. */
@Defect(name = "poller-dies")
class PollerDies extends Relay implements AutoCloseable {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Duration interval;

    PollerDies(OutboxTable table, Publisher publisher, OutboxSettings settings, Backoff backoff) {
        super(table, publisher, settings, backoff);
        this.interval = settings.pollInterval();
    }

    @EventListener(ApplicationReadyEvent.class)
    void schedule() {
        var unused = timer.scheduleWithFixedDelay(this::poll, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Leaves nothing for the shop's own poller to do. */
    @Override
    public boolean relayBatch() {
        return false;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void poll() {
        try {
            super.relayBatch();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
