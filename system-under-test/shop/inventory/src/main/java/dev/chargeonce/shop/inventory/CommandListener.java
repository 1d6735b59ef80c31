package dev.chargeonce.shop.inventory;

import dev.chargeonce.shop.contract.InventoryCommand.CancelShipment;
import dev.chargeonce.shop.contract.InventoryCommand.CreateShipment;
import dev.chargeonce.shop.contract.InventoryCommand.ReleaseStock;
import dev.chargeonce.shop.contract.InventoryCommand.ReserveStock;
import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import dev.chargeonce.shop.messaging.inbox.Subscription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** The inventory's part in an orchestrated saga. */
@Component
@ConditionalOnProperty(name = "shop.saga", havingValue = "orchestration")
class CommandListener {
    private static final String CONSUMER = "inventory-commands-v1";

    private final Subscription subscription;

    CommandListener(Inbox inbox, Reservations stock, Shipments shipments) {
        subscription = new Subscription(inbox, CONSUMER)
                .on(ReserveStock.class, command -> stock.reserve(command.orderId(), command.parcel()))
                .on(ReleaseStock.class, command -> stock.release(command.orderId()))
                .on(CreateShipment.class, command -> shipments.create(command.orderId(), command.parcel()))
                .on(CancelShipment.class, command -> shipments.cancel(command.orderId()));
    }

    @KafkaListener(groupId = CONSUMER, topics = Topics.INVENTORY_COMMANDS)
    void receive(ConsumerRecord<String, byte[]> record) {
        subscription.deliver(record);
    }
}
