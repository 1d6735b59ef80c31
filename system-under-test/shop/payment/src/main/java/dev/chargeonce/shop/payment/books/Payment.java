package dev.chargeonce.shop.payment.books;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.contract.PaymentEvent;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentCharged;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentDeclined;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.Page;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An order's one payment. If two transactions both find none and insert it, the primary key fails one of them, whose
 * message is then delivered again.
 */
@Entity
@Table(name = "payments")
public class Payment {
    /** How far the charge has come. A refund does not change it. */
    public enum Status {
        /** The gateway may have charged already. */
        REQUESTED,
        CHARGED,
        DECLINED,
        /** The compensation came first. This mark stops the charge when it arrives. */
        STOPPED
    }

    @Id
    private UUID orderId;

    @Version
    private @Nullable Long version;

    @Enumerated(EnumType.STRING)
    private Status status;

    @Embedded
    private @Nullable Bill bill;

    @Embedded
    private @Nullable Parcel parcel;

    private boolean awaitsCustomer;
    private @Nullable String pageId;
    private @Nullable String pageUrl;
    private @Nullable String chargeId;
    private @Nullable String reason;

    protected Payment() {}

    private Payment(UUID orderId, Status status, @Nullable Bill bill, @Nullable Parcel parcel) {
        this.orderId = orderId;
        this.status = status;
        this.bill = bill;
        this.parcel = parcel;
    }

    public static Payment requested(UUID orderId, Bill bill, Parcel parcel) {
        return new Payment(orderId, Status.REQUESTED, bill, parcel);
    }

    public static Payment stopped(UUID orderId) {
        return new Payment(orderId, Status.STOPPED, null, null);
    }

    public UUID orderId() {
        return orderId;
    }

    public Status status() {
        return status;
    }

    public Bill bill() {
        return requireNonNull(bill);
    }

    public String chargeId() {
        return requireNonNull(chargeId);
    }

    public boolean awaitsCustomer() {
        return awaitsCustomer;
    }

    public void awaitCustomer() {
        awaitsCustomer = true;
    }

    public Optional<Page> page() {
        return Optional.ofNullable(pageId).map(id -> new Page(id, requireNonNull(pageUrl)));
    }

    /** The first page stays the only one, as the customer may have been sent to it. */
    public void offer(Page page) {
        if (awaitsCustomer && pageId == null) {
            pageId = page.id();
            pageUrl = page.url();
        }
    }

    /** The customer may try another card, so this ends nothing. It may also be old news. */
    public void noteFailedAttempt(String why) {
        if (awaitsCustomer) {
            reason = why;
        }
    }

    /** The customer has approved a payment that the shop must confirm. Says whether that is still wanted. */
    public boolean approve(String paymentKey) {
        if (!awaitsCustomer) {
            return false;
        }
        awaitsCustomer = false;
        bill = new Bill(bill().amount(), paymentKey, bill().checkoutId());
        return true;
    }

    /** Takes the first result only, and says whether this was it. */
    public boolean settle(ChargeResult result) {
        if (status != Status.REQUESTED) {
            return false;
        }
        awaitsCustomer = false;
        if (result instanceof ChargeResult.Charged charged) {
            status = Status.CHARGED;
            reason = null;
            chargeId = charged.chargeId();
        } else if (result instanceof ChargeResult.Declined declined) {
            status = Status.DECLINED;
            reason = declined.reason();
        }
        return true;
    }

    /** The event that tells how the charge ended, once it has. */
    public Optional<PaymentEvent> outcome() {
        return switch (status) {
            case CHARGED -> Optional.of(new PaymentCharged(orderId, bill().amount(), requireNonNull(parcel)));
            case DECLINED -> Optional.of(new PaymentDeclined(orderId, requireNonNull(reason)));
            case REQUESTED, STOPPED -> Optional.empty();
        };
    }
}
