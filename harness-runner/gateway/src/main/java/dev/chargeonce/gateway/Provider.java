package dev.chargeonce.gateway;

import java.time.Instant;

/** What every provider has behind its API. */
final class Provider {
    private final Ledger ledger;
    private final WebhookOutbox webhooks;
    private final String webhookSecret;

    Provider(GatewaySettings settings, GatewayListener listener) {
        ledger = new Ledger(listener, settings.clock());
        webhooks = new WebhookOutbox(settings);
        webhookSecret = settings.webhookSecret();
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
