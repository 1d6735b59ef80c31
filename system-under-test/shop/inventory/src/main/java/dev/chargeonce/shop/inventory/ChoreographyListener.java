package dev.chargeonce.shop.inventory;

import dev.chargeonce.shop.contract.InventoryEvent.ShipmentFailed;
import dev.chargeonce.shop.contract.InventoryEvent.StockReserved;
import dev.chargeonce.shop.contract.OrderEvent.OrderAbandoned;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentCharged;
import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import dev.chargeonce.shop.messaging.inbox.Subscription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** The inventory's part in a choreographed saga. */
@Component
@ConditionalOnProperty(name = "shop.saga", havingValue = "choreography")
class ChoreographyListener {
    private static final String CONSUMER = "inventory-choreography-v1";

    private final Subscription subscription;

    ChoreographyListener(Inbox inbox, Reservations stock, Shipments shipments) {
        subscription = new Subscription(inbox, CONSUMER)
                .on(PaymentCharged.class, event -> stock.reserve(event.orderId(), event.parcel()))
                .on(StockReserved.class, event -> shipments.create(event.orderId(), event.parcel()))
                .on(ShipmentFailed.class, event -> stock.release(event.orderId()))
                .on(OrderAbandoned.class, event -> {
                    shipments.cancel(event.orderId());
                    stock.release(event.orderId());
                });
    }

    @KafkaListener(
            groupId = CONSUMER,
            topics = {Topics.ORDER_EVENTS, Topics.PAYMENT_EVENTS, Topics.INVENTORY_EVENTS})
    void receive(ConsumerRecord<String, byte[]> record) {
        subscription.deliver(record);
    }
}
