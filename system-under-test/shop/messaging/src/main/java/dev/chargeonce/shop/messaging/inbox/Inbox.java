package dev.chargeonce.shop.messaging.inbox;

import dev.chargeonce.shop.messaging.Reads;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Remembers which messages each consumer has handled. */
@Component
public class Inbox {
    private static final Logger log = LoggerFactory.getLogger(Inbox.class);

    private final JdbcClient jdbc;

    public Inbox(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The row and the work commit together or not at all. A rival with the same message waits on the row. */
    @Transactional
    public void once(String consumer, UUID messageId, Runnable work) {
        if (remember(consumer, messageId)) {
            try {
                work.run();
            } catch (PoisonMessageException e) {
                Reads.requireNoneFailed();
                throw e;
            }
        } else {
            log.info("{} has handled this message before", consumer);
        }
    }

    /** Says whether the message is new to the consumer. */
    protected boolean remember(String consumer, UUID messageId) {
        int inserted = jdbc.sql(
                        "insert into inbox_messages (consumer, message_id) values (?, ?) on conflict do nothing")
                .params(consumer, messageId)
                .update();
        return inserted == 1;
    }
}
