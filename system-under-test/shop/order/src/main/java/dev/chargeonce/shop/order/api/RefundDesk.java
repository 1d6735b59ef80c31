package dev.chargeonce.shop.order.api;

import dev.chargeonce.shop.messaging.Reads;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.order.saga.Coordination;
import dev.chargeonce.shop.order.saga.Order;
import dev.chargeonce.shop.order.saga.OrderRepository;
import dev.chargeonce.shop.order.state.OrderStatus;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

/** Promises partial refunds of a paid order, which together never come to more than it cost. */
@Service
public class RefundDesk {
    private final OrderRepository orders;
    private final Coordination coordination;
    private final Outbox outbox;
    private final JdbcClient jdbc;

    public record Promise(UUID id, String idempotencyKey, long amount) {}

    public RefundDesk(OrderRepository orders, Coordination coordination, Outbox outbox, JdbcClient jdbc) {
        this.orders = orders;
        this.coordination = coordination;
        this.outbox = outbox;
        this.jdbc = jdbc;
    }

    /** A repeat under the same key gets the first promise. */
    @Transactional
    public Promise request(UUID orderId, String key, long amount) {
        Order order = find(orderId).orElseThrow(() -> {
            Reads.requireNoneFailed();
            return new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such order.");
        });
        List<Promise> earlier = jdbc.sql("select id, idempotency_key, amount from refund_requests where order_id = ?")
                .param(orderId)
                .query(Promise.class)
                .list();
        for (Promise promise : earlier) {
            if (promise.idempotencyKey().equals(key)) {
                require(promise.amount() == amount, "This Idempotency-Key was used for another request.");
                return promise;
            }
        }
        require(order.state().status() == OrderStatus.CONFIRMED, "Only a paid order can be refunded.");
        long left = order.bill().amount()
                - earlier.stream().mapToLong(Promise::amount).sum();
        require(amount <= left, "Only " + left + " is left to refund.");
        Promise promise = new Promise(UUID.randomUUID(), key, amount);
        jdbc.sql("insert into refund_requests (id, order_id, idempotency_key, amount) values (?, ?, ?, ?)")
                .params(promise.id(), orderId, key, amount)
                .update();
        outbox.send(coordination.refundPart(order, promise.id(), amount));
        return promise;
    }

    /** Locks the order, so that the sum of its refunds cannot change between the check and the commit. */
    protected Optional<Order> find(UUID orderId) {
        return orders.findById(orderId);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ResponseStatusException(HttpStatus.UNPROCESSABLE_CONTENT, otherwise);
        }
    }
}
