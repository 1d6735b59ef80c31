package dev.chargeonce.shop.order.saga;

import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

/** The orders. */
public interface OrderRepository extends Repository<Order, UUID> {
    Order save(Order order);

    /** Locks the row until the transaction ends, so that an order's changes take turns. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Order> findById(UUID id);

    @Query(nativeQuery = true, value = "select * from orders where id = :id")
    Optional<Order> peek(UUID id);

    @Query(nativeQuery = true, value = "select exists (select from orders where checkout_id = :checkoutId)")
    boolean isCheckoutUsed(String checkoutId);

    @Query(nativeQuery = true, value = "select exists (select from refund_requests where order_id = :id)")
    boolean hasPartialRefunds(UUID id);

    @Query(
            nativeQuery = true,
            value = "select id from orders where status = 'PENDING' and deadline < :now order by deadline limit 500")
    List<UUID> findOverdue(Instant now);
}
