package dev.chargeonce.shop.payment.books;

import java.util.UUID;
import org.springframework.data.repository.CrudRepository;

/** The refunds, by order. */
public interface RefundRepository extends CrudRepository<Refund, UUID> {}
