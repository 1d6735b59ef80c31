package dev.chargeonce.shop.order.api;

import dev.chargeonce.shop.messaging.envelope.Cause;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Takes requests for partial refunds. */
@RestController
class RefundController {
    private final RefundDesk desk;

    record RefundRequest(@Positive long amount) {}

    RefundController(RefundDesk desk) {
        this.desk = desk;
    }

    @PostMapping("/orders/{id}/refunds")
    ResponseEntity<RefundDesk.Promise> refund(
            @PathVariable UUID id,
            @RequestHeader("Idempotency-Key") @NotBlank @Size(max = 255) String key,
            @RequestHeader(required = false) @Nullable String traceparent,
            @Valid @RequestBody RefundRequest request) {
        return ResponseEntity.accepted()
                .body(Cause.of(key, traceparent).call("RefundPart", () -> desk.request(id, key, request.amount())));
    }
}
