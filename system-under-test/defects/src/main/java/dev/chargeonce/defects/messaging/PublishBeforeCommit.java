package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import jakarta.persistence.EntityManager;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Produces inside the transaction. If that never commits, the others have heard of something that did not happen. */
@Defect(name = "publish-before-commit")
class PublishBeforeCommit extends Outbox {
    private final OutboxTable table;
    private final Publisher publisher;
    private final EntityManager entities;

    PublishBeforeCommit(
            OutboxTable table, ApplicationEventPublisher events, Publisher publisher, EntityManager entities) {
        super(table, events);
        this.table = table;
        this.publisher = publisher;
        this.entities = entities;
    }

    @Override
    protected void store(OutboxRow row) {
        table.insert(row);
        table.markPublished(List.of(row));
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                entities.flush();
                publisher.publish(row).join();
            }
        });
    }
}
