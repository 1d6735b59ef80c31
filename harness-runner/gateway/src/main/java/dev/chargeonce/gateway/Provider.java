package dev.chargeonce.gateway;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every provider has behind its API. */
final class Provider {
    private final Ledger ledger;
    private final WebhookOutbox webhooks;
    private final String webhookSecret;
    private volatile @Nullable Duration refundDelay;

    Provider(GatewaySettings settings, GatewayListener listener) {
        ledger = new Ledger(listener, settings.clock());
        webhooks = new WebhookOutbox(settings);
        webhookSecret = settings.webhookSecret();
    }

    /** Null makes each refund succeed in its reply. */
    void delayRefunds(@Nullable Duration delay) {
        refundDelay = delay;
    }

    /** How the refund that this call has just made will end, unless it succeeds at once. */
    Optional<Refund.Ending> refundEnding(Call call) {
        return call.odd()
                .take(OddAnswer.REFUND_FAILS)
                .map(delay -> new Refund.Ending(delay, true))
                .or(() -> call.odd()
                        .take(OddAnswer.REFUND_PENDING)
                        .or(() -> Optional.ofNullable(refundDelay))
                        .map(delay -> new Refund.Ending(delay, false)));
    }

    Ledger ledger() {
        return ledger;
    }

    Timers timers() {
        return ledger.timers();
    }

    Instant now() {
        return ledger.now();
    }

    WebhookOutbox webhooks() {
        return webhooks;
    }

    String webhookSecret() {
        return webhookSecret;
    }
}
