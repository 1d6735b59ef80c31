package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.contract.InventoryEvent.ShipmentCancelled;
import dev.chargeonce.shop.contract.InventoryEvent.ShipmentCreated;
import dev.chargeonce.shop.contract.InventoryEvent.ShipmentFailed;
import dev.chargeonce.shop.contract.InventoryEvent.StockRejected;
import dev.chargeonce.shop.contract.InventoryEvent.StockReleased;
import dev.chargeonce.shop.contract.InventoryEvent.StockReserved;
import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.contract.PaymentEvent.PartialRefundFailed;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentCharged;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentDeclined;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentRefunded;
import dev.chargeonce.shop.contract.PaymentEvent.RefundFailed;
import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import dev.chargeonce.shop.messaging.inbox.Subscription;
import dev.chargeonce.shop.order.state.Step;
import dev.chargeonce.shop.order.state.StepStatus;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** Tells the saga what the other services have done. */
@Component
class SagaListener {
    private static final String CONSUMER = "order-saga-v1";

    private final OrderSaga saga;
    private final Subscription subscription;

    SagaListener(Inbox inbox, OrderSaga saga) {
        this.saga = saga;
        this.subscription = new Subscription(inbox, CONSUMER);
        on(PaymentCharged.class, Step.PAYMENT, StepStatus.DONE);
        on(PaymentDeclined.class, Step.PAYMENT, StepStatus.FAILED, PaymentDeclined::reason);
        on(PaymentRefunded.class, Step.PAYMENT, StepStatus.UNDONE);
        on(RefundFailed.class, Step.PAYMENT, StepStatus.UNDO_FAILED, RefundFailed::reason);
        subscription.on(PartialRefundFailed.class, event -> saga.partialRefundFailed(event.orderId(), event.reason()));
        on(StockReserved.class, Step.STOCK, StepStatus.DONE);
        on(StockRejected.class, Step.STOCK, StepStatus.FAILED, StockRejected::reason);
        on(StockReleased.class, Step.STOCK, StepStatus.UNDONE);
        on(ShipmentCreated.class, Step.SHIPMENT, StepStatus.DONE);
        on(ShipmentFailed.class, Step.SHIPMENT, StepStatus.FAILED, ShipmentFailed::reason);
        on(ShipmentCancelled.class, Step.SHIPMENT, StepStatus.UNDONE);
    }

    @KafkaListener(
            groupId = CONSUMER,
            topics = {Topics.PAYMENT_EVENTS, Topics.INVENTORY_EVENTS})
    void receive(ConsumerRecord<String, byte[]> record) {
        subscription.deliver(record);
    }

    private void on(Class<? extends Payload> type, Step step, StepStatus outcome) {
        subscription.on(type, event -> saga.report(event.orderId(), step, outcome, null));
    }

    private <T extends Payload> void on(Class<T> type, Step step, StepStatus outcome, Function<T, String> reason) {
        subscription.on(type, event -> saga.report(event.orderId(), step, outcome, reason.apply(event)));
    }
}
