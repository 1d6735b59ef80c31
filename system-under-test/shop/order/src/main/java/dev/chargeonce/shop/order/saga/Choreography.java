package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.contract.OrderEvent.CancellationAccepted;
import dev.chargeonce.shop.contract.OrderEvent.OrderAbandoned;
import dev.chargeonce.shop.contract.OrderEvent.OrderPlaced;
import dev.chargeonce.shop.contract.OrderEvent.PartialRefundAccepted;
import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.order.state.OrderStatus;
import dev.chargeonce.shop.order.state.SagaState;
import dev.chargeonce.shop.order.state.StepStatus;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** The services react to each other's events. The order service says only what they cannot know. */
@Component
@ConditionalOnProperty(name = "shop.saga", havingValue = "choreography")
class Choreography implements Coordination {
    @Override
    public Payload start(Order order) {
        return new OrderPlaced(order.id(), order.bill(), order.parcel());
    }

    @Override
    public List<Payload> follow(Order order, SagaState before) {
        SagaState now = order.state();
        boolean startsUndoing = now.status() == OrderStatus.CANCELLING && before.status() != OrderStatus.CANCELLING;
        // The service whose step failed has told the others itself.
        if (!startsUndoing || now.has(StepStatus.FAILED)) {
            return List.of();
        }
        return List.of(order.cancellationFee()
                .filter(any -> before.status() == OrderStatus.CONFIRMED)
                .<Payload>map(fee -> new CancellationAccepted(order.id(), fee))
                .orElseGet(() -> new OrderAbandoned(order.id())));
    }

    @Override
    public Payload refundPart(Order order, UUID partId, long amount) {
        return new PartialRefundAccepted(order.id(), partId, amount);
    }
}
