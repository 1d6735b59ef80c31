package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.OutboxSettings;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import dev.chargeonce.shop.messaging.outbox.Relay;

/** Parks a row after three failed sends, whatever the cause. A short outage then parks good rows. */
@Defect(name = "gives-up-after-three")
class GivesUpAfterThree extends Relay {
    GivesUpAfterThree(OutboxTable table, Publisher publisher, OutboxSettings settings, Backoff backoff) {
        super(table, publisher, settings, backoff);
    }

    @Override
    protected boolean isHopeless(OutboxRow row, Throwable error) {
        return row.attempts() >= 3;
    }
}
