package dev.chargeonce.shop.payment.books;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

/** The payments, by order. */
public interface PaymentRepository extends Repository<Payment, UUID> {
    Payment save(Payment payment);

    /** Locks the row until the transaction ends. The lock also guards the order's refund. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Payment> findById(UUID orderId);

    @Query(nativeQuery = true, value = "select order_id from payments where charge_id = :chargeId")
    Optional<UUID> findOrderCharged(String chargeId);

    @Query(nativeQuery = true, value = "select order_id from payments where page_id = :pageId")
    Optional<UUID> findOrderOfPage(String pageId);
}
