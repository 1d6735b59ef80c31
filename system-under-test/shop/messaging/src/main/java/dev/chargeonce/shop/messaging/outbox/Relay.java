package dev.chargeonce.shop.messaging.outbox;

import dev.chargeonce.shop.messaging.Backoff;
import java.util.List;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Publishes one batch of the outbox: claim, send, wait for the acks, mark. No transaction spans the sending. */
@Component
public class Relay {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);
    private static final int ATTEMPTS_AT_A_REFUSED_ROW = 10;

    private final OutboxTable table;
    private final Publisher publisher;
    private final OutboxSettings settings;
    private final Backoff backoff;

    public Relay(OutboxTable table, Publisher publisher, OutboxSettings settings, Backoff backoff) {
        this.table = table;
        this.publisher = publisher;
        this.settings = settings;
        this.backoff = backoff;
    }

    /** Says whether anything was published, which may have freed the rows behind it. */
    public boolean relayBatch() throws InterruptedException {
        List<OutboxRow> claimed = table.claim(settings.batchSize());
        List<OutboxRow> acknowledged = publisher.publishAll(claimed, this::giveBack);
        if (!acknowledged.isEmpty()) {
            table.markPublished(acknowledged);
        }
        return !acknowledged.isEmpty();
    }

    /** Only a fault of the row itself is hopeless. An outage never is, however long it lasts. */
    protected boolean isHopeless(OutboxRow row, Throwable error) {
        return (error instanceof RecordTooLargeException || error instanceof InvalidTopicException)
                && row.attempts() >= ATTEMPTS_AT_A_REFUSED_ROW;
    }

    private void giveBack(OutboxRow row, Throwable error) {
        if (isHopeless(row, error)) {
            log.error("Message {} of saga {} needs an operator", row.id(), row.aggregateId(), error);
            table.markFailed(row, error);
        } else {
            log.warn("Message {} of saga {} will be sent again: {}", row.id(), row.aggregateId(), error.toString());
            table.retryLater(row, error, backoff.after(row.attempts()));
        }
    }
}
