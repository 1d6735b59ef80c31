package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Handles every delivery, as if Kafka delivered each record once. */
@Defect(name = "no-inbox")
class NoInbox extends Inbox {
    NoInbox(JdbcClient jdbc) {
        super(jdbc);
    }

    @Override
    protected boolean remember(String consumer, UUID messageId) {
        return true;
    }
}
