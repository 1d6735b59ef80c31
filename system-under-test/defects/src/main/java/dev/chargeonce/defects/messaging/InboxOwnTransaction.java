package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Commits the inbox row before the work. If the work then fails, its redelivery is dropped as a duplicate. */
@Defect(name = "inbox-own-transaction")
class InboxOwnTransaction extends Inbox {
    private final TransactionTemplate transactions;

    InboxOwnTransaction(JdbcClient jdbc, TransactionTemplate transactions) {
        super(jdbc);
        this.transactions = transactions;
    }

    @Override
    @Transactional(propagation = Propagation.NEVER)
    public void once(String consumer, UUID messageId, Runnable work) {
        if (Boolean.TRUE.equals(transactions.execute(status -> remember(consumer, messageId)))) {
            transactions.executeWithoutResult(status -> work.run());
        }
    }
}
