package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.order.state.SagaState;
import java.util.List;
import java.util.UUID;

/** How the other services learn that they have something to do. */
public interface Coordination {
    Payload start(Order order);

    /** What to send now that the order has left the earlier state. */
    List<Payload> follow(Order order, SagaState before);

    Payload refundPart(Order order, UUID partId, long amount);
}
