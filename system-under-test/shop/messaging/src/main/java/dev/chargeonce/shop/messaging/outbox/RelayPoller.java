package dev.chargeonce.shop.messaging.outbox;

import dev.chargeonce.shop.messaging.Poller;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Runs the relay after each local commit, and at an interval for retries and other instances' rows. */
@Component
@ConditionalOnProperty(name = "shop.relay", havingValue = "polling")
class RelayPoller extends Poller {
    private final Relay relay;

    RelayPoller(Relay relay, OutboxSettings settings) {
        super("outbox-relay", settings.pollInterval());
        this.relay = relay;
    }

    @Override
    protected boolean poll() throws InterruptedException {
        return relay.relayBatch();
    }

    @TransactionalEventListener(Outbox.Written.class)
    void afterCommit() {
        wake();
    }
}
