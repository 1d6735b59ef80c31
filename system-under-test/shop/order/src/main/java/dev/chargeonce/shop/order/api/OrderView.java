package dev.chargeonce.shop.order.api;

import dev.chargeonce.shop.order.saga.Order;
import dev.chargeonce.shop.order.state.OrderStatus;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order as the client sees it. */
public record OrderView(
        UUID id, OrderStatus status, long amount, @Nullable String reason) {
    static OrderView of(Order order) {
        return new OrderView(order.id(), order.state().status(), order.bill().amount(), order.reason());
    }
}
