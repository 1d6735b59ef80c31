package dev.chargeonce.shop.messaging.inbox;

import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.messaging.envelope.Cause;
import dev.chargeonce.shop.messaging.envelope.Envelopes;
import dev.chargeonce.shop.messaging.envelope.MessageHeaders;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One consumer's handlers, by type of message. Each runs once for a message, in the inbox's transaction. */
public final class Subscription {
    private static final Logger log = LoggerFactory.getLogger(Subscription.class);

    private final Inbox inbox;
    private final String consumer;
    private final Map<Class<?>, Consumer<Payload>> handlers = new LinkedHashMap<>();

    /** The consumer's name is also its Kafka group. Under a new name, it handles every retained record again. */
    public Subscription(Inbox inbox, String consumer) {
        this.inbox = inbox;
        this.consumer = consumer;
    }

    public <T extends Payload> Subscription on(Class<T> type, Consumer<? super T> handler) {
        handlers.put(type, payload -> handler.accept(type.cast(payload)));
        return this;
    }

    public void deliver(ConsumerRecord<String, byte[]> record) {
        Payload payload = Envelopes.read(record.value());
        handlers.forEach((type, handler) -> {
            if (type.isInstance(payload)) {
                handle(record.headers(), payload, handler);
            }
        });
    }

    private void handle(Headers headers, Payload payload, Consumer<Payload> handler) {
        UUID id = messageId(headers);
        String traceparent =
                MessageHeaders.read(headers, MessageHeaders.TRACEPARENT).orElse(null);
        Cause.of(id.toString(), traceparent).run(payload.orderId(), Envelopes.typeOf(payload), () -> {
            inbox.once(consumer, id, () -> handler.accept(payload));
            log.info("Handled by {}", consumer);
        });
    }

    private static UUID messageId(Headers headers) {
        try {
            return UUID.fromString(
                    MessageHeaders.read(headers, MessageHeaders.ID).orElse(""));
        } catch (IllegalArgumentException e) {
            throw new PoisonMessageException("The " + MessageHeaders.ID + " header is not a UUID", e);
        }
    }
}
