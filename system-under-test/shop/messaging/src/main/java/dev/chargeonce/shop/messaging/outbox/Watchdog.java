package dev.chargeonce.shop.messaging.outbox;

import dev.chargeonce.shop.messaging.Poller;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Frees the claims that have outlived their lease. */
@Component
class Watchdog extends Poller {
    private static final Logger log = LoggerFactory.getLogger(Watchdog.class);
    private static final int CHECKS_PER_LEASE = 3;

    private final OutboxTable table;
    private final Duration lease;

    Watchdog(OutboxTable table, OutboxSettings settings) {
        super("outbox-watchdog", settings.lease().dividedBy(CHECKS_PER_LEASE));
        this.table = table;
        this.lease = settings.lease();
    }

    @Override
    protected boolean poll() {
        table.freeClaimsOlderThan(lease).forEach(id -> log.warn("Freed the stale claim on message {}", id));
        return false;
    }
}
