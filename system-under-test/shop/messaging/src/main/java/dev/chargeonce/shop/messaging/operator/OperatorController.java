package dev.chargeonce.shop.messaging.operator;

import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** These routes have no authentication of their own, so they are off unless asked for. */
@RestController
@ConditionalOnBooleanProperty("shop.operator.enabled")
class OperatorController {
    private final OutboxTable outbox;
    private final DeadLetters deadLetters;

    enum Ended {
        PUBLISHED,
        FAILED
    }

    record Requeue(@NotNull Ended status, @Positive long maxAgeSeconds) {}

    record Count(int messages) {}

    OperatorController(OutboxTable outbox, DeadLetters deadLetters) {
        this.outbox = outbox;
        this.deadLetters = deadLetters;
    }

    @PostMapping("/operator/outbox/requeue")
    Count requeue(@Valid @RequestBody Requeue request) {
        return new Count(outbox.requeue(request.status().name(), Duration.ofSeconds(request.maxAgeSeconds())));
    }

    @PostMapping("/operator/dead-letters/redrive")
    Count redrive() {
        return new Count(Topics.ALL.stream().mapToInt(deadLetters::redrive).sum());
    }
}
