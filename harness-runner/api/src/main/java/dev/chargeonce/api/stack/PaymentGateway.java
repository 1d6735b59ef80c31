package dev.chargeonce.api.stack;

import java.util.Optional;

/** The fake gateway, as faults and settling need it. */
public interface PaymentGateway {
    /** Whether it has nothing left to decide, and no webhook left to send. */
    boolean isIdle();

    /** Whether a webhook has not been acknowledged yet, and the gateway has not given it up. */
    boolean owesWebhook();

    /**
     * Until the returned task is run, a webhook that fails uses up none of its tries. A provider's tries span days, so a
     * fault of a few seconds must not outlast them just because they come faster here.
     */
    Runnable keepRetryingWebhooks();

    /** Says what is wrong if the service has been handed webhooks, and has never answered one with 2xx. */
    Optional<String> whyNoWebhookWasAccepted();
}
