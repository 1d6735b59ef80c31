package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.messaging.Poller;
import dev.chargeonce.shop.messaging.envelope.Cause;
import java.time.Instant;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Gives up on the orders that are past their deadline. The deadline is stored, so it survives a restart. */
@Component
class Deadlines extends Poller {
    private static final Logger log = LoggerFactory.getLogger(Deadlines.class);

    private final OrderRepository orders;
    private final OrderSaga saga;

    Deadlines(OrderRepository orders, OrderSaga saga, SagaSettings settings) {
        super("saga-deadlines", settings.deadlineCheckInterval());
        this.orders = orders;
        this.saga = saga;
    }

    @Override
    protected boolean poll() {
        for (UUID id : orders.findOverdue(Instant.now())) {
            Cause.of("deadline", null).run(id, "GiveUp", () -> giveUp(id));
        }
        return false;
    }

    private void giveUp(UUID id) {
        try {
            log.warn("The deadline has passed");
            saga.giveUp(id);
        } catch (DataAccessException | TransactionException e) {
            // One order's trouble must not hold up the rest.
            log.warn("Giving up failed and will be tried again: {}", e.toString());
        }
    }
}
