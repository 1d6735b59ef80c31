package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.Publisher;
import java.util.concurrent.CompletableFuture;
import org.springframework.kafka.core.KafkaTemplate;

/** Takes the return of {@code send} for the broker's ack, though the record is only in the producer's buffer. */
@Defect(name = "unawaited-send")
class UnawaitedSend extends Publisher {
    UnawaitedSend(KafkaTemplate<String, byte[]> kafka) {
        super(kafka);
    }

    @Override
    public CompletableFuture<?> publish(OutboxRow row) {
        var unused = super.publish(row);
        return CompletableFuture.completedFuture(row);
    }
}
