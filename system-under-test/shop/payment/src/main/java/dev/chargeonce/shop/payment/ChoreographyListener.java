package dev.chargeonce.shop.payment;

import dev.chargeonce.shop.contract.InventoryEvent.ShipmentFailed;
import dev.chargeonce.shop.contract.InventoryEvent.StockRejected;
import dev.chargeonce.shop.contract.OrderEvent.CancellationAccepted;
import dev.chargeonce.shop.contract.OrderEvent.OrderAbandoned;
import dev.chargeonce.shop.contract.OrderEvent.OrderPlaced;
import dev.chargeonce.shop.contract.OrderEvent.PartialRefundAccepted;
import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import dev.chargeonce.shop.messaging.inbox.Subscription;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.PartialRefunds;
import dev.chargeonce.shop.payment.books.Refunds;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** The payment service's part in a choreographed saga. */
@Component
@ConditionalOnProperty(name = "shop.saga", havingValue = "choreography")
class ChoreographyListener {
    private static final String CONSUMER = "payment-choreography-v1";

    private final Subscription subscription;

    ChoreographyListener(Inbox inbox, Charges charges, Refunds refunds, PartialRefunds parts) {
        Consumer<Payload> refundInFull = event -> refunds.request(event.orderId(), 0);
        subscription = new Subscription(inbox, CONSUMER)
                .on(OrderPlaced.class, event -> charges.request(event.orderId(), event.bill(), event.parcel()))
                .on(CancellationAccepted.class, event -> refunds.request(event.orderId(), event.fee()))
                .on(
                        PartialRefundAccepted.class,
                        event -> parts.request(event.orderId(), event.partId(), event.amount()))
                .on(OrderAbandoned.class, refundInFull)
                .on(StockRejected.class, refundInFull)
                .on(ShipmentFailed.class, refundInFull);
    }

    @KafkaListener(
            groupId = CONSUMER,
            topics = {Topics.ORDER_EVENTS, Topics.INVENTORY_EVENTS})
    void receive(ConsumerRecord<String, byte[]> record) {
        subscription.deliver(record);
    }
}
