package dev.chargeonce.shop.inventory;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.repository.NoRepositoryBean;
import org.springframework.data.repository.Repository;

/** The records of one step, by order. */
@NoRepositoryBean
interface StepRepository<T extends StepRecord> extends Repository<T, UUID> {
    T save(T record);

    /** Locks the row until the transaction ends. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<T> findById(UUID orderId);
}
