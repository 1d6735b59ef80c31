package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Commits and then produces, with no outbox row. A crash between the two loses the message. */
@Defect(name = "dual-write")
class DualWrite extends Outbox {
    private final Publisher publisher;

    DualWrite(OutboxTable table, ApplicationEventPublisher events, Publisher publisher) {
        super(table, events);
        this.publisher = publisher;
    }

    @Override
    protected void store(OutboxRow row) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                var unused = publisher.publish(row);
            }
        });
    }
}
