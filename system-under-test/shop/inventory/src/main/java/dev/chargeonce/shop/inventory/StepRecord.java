package dev.chargeonce.shop.inventory;

import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Version;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one record of a step for an order. If two transactions both find none and insert it, the primary key fails one
 * of them, whose message is then delivered again.
 */
@MappedSuperclass
abstract class StepRecord {
    @Id
    private UUID orderId;

    @Version
    private @Nullable Long version;

    @Enumerated(EnumType.STRING)
    private StepOutcome outcome;

    protected StepRecord() {}

    StepRecord(UUID orderId, StepOutcome outcome) {
        this.orderId = orderId;
        this.outcome = outcome;
    }

    UUID orderId() {
        return orderId;
    }

    StepOutcome outcome() {
        return outcome;
    }

    /** Says whether there was anything to undo. */
    boolean undo() {
        if (outcome != StepOutcome.DONE) {
            return false;
        }
        outcome = StepOutcome.UNDONE;
        return true;
    }
}
