package dev.chargeonce.defects.order;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.order.api.RefundDesk;
import dev.chargeonce.shop.order.saga.Coordination;
import dev.chargeonce.shop.order.saga.Order;
import dev.chargeonce.shop.order.saga.OrderRepository;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Checks what is left to refund without locking the order. Two refunds at once both find all of it left. */
@Defect(name = "refund-check-unlocked")
class RefundCheckUnlocked extends RefundDesk {
    private final OrderRepository orders;

    RefundCheckUnlocked(OrderRepository orders, Coordination coordination, Outbox outbox, JdbcClient jdbc) {
        super(orders, coordination, outbox, jdbc);
        this.orders = orders;
    }

    @Override
    protected Optional<Order> find(UUID orderId) {
        return orders.peek(orderId);
    }
}
