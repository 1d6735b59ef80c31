package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Never frees a claim, so the rows of a relay that died stay PROCESSING for ever. */
@Defect(name = "no-watchdog")
class NoWatchdog extends OutboxTable {
    NoWatchdog(JdbcClient jdbc) {
        super(jdbc);
    }

    @Override
    public List<UUID> freeClaimsOlderThan(Duration lease) {
        return List.of();
    }
}
