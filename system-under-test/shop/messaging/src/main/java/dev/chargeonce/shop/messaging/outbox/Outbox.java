package dev.chargeonce.shop.messaging.outbox;

import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.messaging.envelope.Envelopes;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The only way for business code to send a message. */
@Component
public class Outbox {
    private final OutboxTable table;
    private final ApplicationEventPublisher events;

    /** Tells the relay in this process that there is work. */
    record Written() {}

    public Outbox(OutboxTable table, ApplicationEventPublisher events) {
        this.table = table;
        this.events = events;
    }

    /** The caller holds the lock on the aggregate's row, which makes the order of insertion that of the commits. */
    @Transactional(propagation = Propagation.MANDATORY)
    public void send(Payload payload) {
        UUID id = UUID.randomUUID();
        Cause cause = Cause.current();
        store(new OutboxRow(
                id,
                payload.orderId(),
                payload.topic(),
                Envelopes.typeOf(payload),
                Envelopes.write(id, payload),
                payload.orderId().toString(),
                cause.id(),
                cause.traceparent(),
                0));
    }

    protected void store(OutboxRow row) {
        table.insert(row);
        events.publishEvent(new Written());
    }
}
