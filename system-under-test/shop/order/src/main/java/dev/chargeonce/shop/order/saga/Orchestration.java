package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.contract.InventoryCommand.CancelShipment;
import dev.chargeonce.shop.contract.InventoryCommand.CreateShipment;
import dev.chargeonce.shop.contract.InventoryCommand.ReleaseStock;
import dev.chargeonce.shop.contract.InventoryCommand.ReserveStock;
import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.contract.PaymentCommand.ChargePayment;
import dev.chargeonce.shop.contract.PaymentCommand.RefundPart;
import dev.chargeonce.shop.contract.PaymentCommand.RefundPayment;
import dev.chargeonce.shop.order.state.OrderStatus;
import dev.chargeonce.shop.order.state.SagaState;
import dev.chargeonce.shop.order.state.Step;
import dev.chargeonce.shop.order.state.StepStatus;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** The order service commands every step and every compensation. */
@Component
@ConditionalOnProperty(name = "shop.saga", havingValue = "orchestration")
class Orchestration implements Coordination {
    @Override
    public Payload start(Order order) {
        return new ChargePayment(order.id(), order.bill(), order.parcel());
    }

    @Override
    public List<Payload> follow(Order order, SagaState before) {
        SagaState now = order.state();
        if (now.status() == OrderStatus.PENDING) {
            return nextStep(order);
        }
        return Stream.of(Step.SHIPMENT, Step.STOCK, Step.PAYMENT)
                .filter(step -> now.of(step) == StepStatus.UNDOING && before.of(step) != StepStatus.UNDOING)
                .map(step -> compensation(order, step))
                .toList();
    }

    @Override
    public Payload refundPart(Order order, UUID partId, long amount) {
        return new RefundPart(order.id(), partId, amount);
    }

    private static List<Payload> nextStep(Order order) {
        if (order.state().stock() == StepStatus.DONE) {
            return List.of(new CreateShipment(order.id(), order.parcel()));
        }
        if (order.state().payment() == StepStatus.DONE) {
            return List.of(new ReserveStock(order.id(), order.parcel()));
        }
        return List.of();
    }

    private static Payload compensation(Order order, Step step) {
        return switch (step) {
            case PAYMENT ->
                new RefundPayment(order.id(), order.cancellationFee().orElse(0L));
            case STOCK -> new ReleaseStock(order.id());
            case SHIPMENT -> new CancelShipment(order.id());
        };
    }
}
