package dev.chargeonce.shop.payment.books;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.shop.contract.PaymentEvent;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentRefunded;
import dev.chargeonce.shop.contract.PaymentEvent.RefundFailed;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order's one refund. */
@Entity
@Table(name = "refunds")
public class Refund {
    /** How far the refund has come. */
    public enum Status {
        /** Nobody knows yet whether there is a charge. */
        WAITING,
        NOT_NEEDED,
        /** The gateway may have refunded already. */
        REQUESTED,
        /** The gateway has accepted it, and will finish later. */
        PENDING,
        SUCCEEDED,
        /** The amount is still owed. */
        FAILED
    }

    @Id
    private UUID orderId;

    @Version
    private @Nullable Long version;

    @Enumerated(EnumType.STRING)
    private Status status = Status.WAITING;

    private long fee;
    private long amount;
    private @Nullable String refundId;
    private @Nullable String reason;

    protected Refund() {}

    public Refund(UUID orderId, long fee) {
        if (fee < 0) {
            throw new PoisonMessageException("A fee of " + fee + " would refund more than was charged");
        }
        this.orderId = orderId;
        this.fee = fee;
    }

    public UUID orderId() {
        return orderId;
    }

    public Status status() {
        return status;
    }

    public long amount() {
        return amount;
    }

    public String refundId() {
        return requireNonNull(refundId);
    }

    /** Works out what is due from the stored charge, once that has ended. Says whether it did so now. */
    public boolean assess(Payment payment) {
        if (status != Status.WAITING || payment.status() == Payment.Status.REQUESTED) {
            return false;
        }
        amount = payment.status() == Payment.Status.CHARGED
                ? Math.max(payment.bill().amount() - fee, 0)
                : 0;
        status = amount > 0 ? Status.REQUESTED : Status.NOT_NEEDED;
        return true;
    }

    /** Takes a result unless the refund has ended, and says whether it ended now. */
    public boolean settle(RefundResult result) {
        if (status != Status.REQUESTED && status != Status.PENDING) {
            return false;
        }
        if (result instanceof RefundResult.Refunded refunded) {
            status = Status.SUCCEEDED;
            refundId = refunded.refundId();
        } else if (result instanceof RefundResult.Pending pending) {
            status = Status.PENDING;
            refundId = pending.refundId();
        } else if (result instanceof RefundResult.Refused refused) {
            status = Status.FAILED;
            reason = refused.reason();
        }
        return status != Status.PENDING;
    }

    /** The event that tells how the refund ended, once it has. */
    public Optional<PaymentEvent> outcome() {
        return switch (status) {
            case SUCCEEDED, NOT_NEEDED -> Optional.of(new PaymentRefunded(orderId, amount));
            case FAILED -> Optional.of(new RefundFailed(orderId, "The refund of " + amount + " failed: " + reason));
            case WAITING, REQUESTED, PENDING -> Optional.empty();
        };
    }
}
