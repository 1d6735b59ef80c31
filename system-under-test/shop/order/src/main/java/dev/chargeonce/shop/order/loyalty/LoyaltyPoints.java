package dev.chargeonce.shop.order.loyalty;

import dev.chargeonce.shop.contract.OrderEvent.OrderConfirmed;
import dev.chargeonce.shop.contract.Topics;
import dev.chargeonce.shop.messaging.inbox.Inbox;
import dev.chargeonce.shop.messaging.inbox.Subscription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/**
 * Appends points for each confirmed order. Rows carry the consumer's name, so under a new name the ledger is rebuilt
 * from the topic beside the old one.
 */
@Component
class LoyaltyPoints {
    private static final int AMOUNT_PER_POINT = 100;

    private final JdbcClient jdbc;
    private final String consumer;
    private final Subscription subscription;

    @ConfigurationProperties("shop.loyalty")
    record Settings(String consumer) {}

    LoyaltyPoints(JdbcClient jdbc, Inbox inbox, Settings settings) {
        this.jdbc = jdbc;
        this.consumer = settings.consumer();
        this.subscription = new Subscription(inbox, consumer).on(OrderConfirmed.class, this::award);
    }

    @KafkaListener(groupId = "${shop.loyalty.consumer}", topics = Topics.ORDER_EVENTS)
    void receive(ConsumerRecord<String, byte[]> record) {
        subscription.deliver(record);
    }

    long balanceOf(String customer) {
        return jdbc.sql("select coalesce(sum(points), 0) from loyalty_points where consumer = ? and customer = ?")
                .params(consumer, customer)
                .query(Long.class)
                .single();
    }

    private void award(OrderConfirmed order) {
        jdbc.sql("insert into loyalty_points (consumer, order_id, customer, points) values (?, ?, ?, ?)")
                .params(consumer, order.orderId(), order.customer(), order.amount() / AMOUNT_PER_POINT)
                .update();
    }
}
