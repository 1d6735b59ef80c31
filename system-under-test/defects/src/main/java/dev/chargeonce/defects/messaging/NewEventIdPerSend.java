package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.envelope.MessageHeaders;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.springframework.kafka.core.KafkaTemplate;

/** Makes the id header as it sends, so no inbox can tell that a row sent twice is one message. */
@Defect(name = "new-event-id-per-send")
class NewEventIdPerSend extends Publisher {
    NewEventIdPerSend(KafkaTemplate<String, byte[]> kafka) {
        super(kafka);
    }

    @Override
    protected Map<String, String> headersOf(OutboxRow row) {
        Map<String, String> headers = new HashMap<>(super.headersOf(row));
        headers.put(MessageHeaders.ID, UUID.randomUUID().toString());
        return headers;
    }
}
