package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.order.state.OrderStatus;
import dev.chargeonce.shop.order.state.SagaState;
import dev.chargeonce.shop.order.state.StepStatus;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order, with the state of its saga. */
@Entity(name = "CustomerOrder")
@Table(name = "orders")
public class Order {
    @Id
    private UUID id;

    @Version
    private @Nullable Long version;

    private String idempotencyKey;
    private String customer;
    private String sku;
    private int quantity;
    private String address;
    private long amount;
    private String paymentMethod;
    private String checkoutId;
    private Instant deadline;

    @Enumerated(EnumType.STRING)
    private OrderStatus status = OrderStatus.PENDING;

    @Enumerated(EnumType.STRING)
    private StepStatus paymentStep = StepStatus.OPEN;

    @Enumerated(EnumType.STRING)
    private StepStatus stockStep = StepStatus.OPEN;

    @Enumerated(EnumType.STRING)
    private StepStatus shipmentStep = StepStatus.OPEN;

    private @Nullable String reason;
    private @Nullable Long cancellationFee;

    protected Order() {}

    Order(UUID id, String idempotencyKey, String customer, Parcel parcel, Bill bill, Instant deadline) {
        this.id = id;
        this.idempotencyKey = idempotencyKey;
        this.customer = customer;
        this.sku = parcel.sku();
        this.quantity = parcel.quantity();
        this.address = parcel.address();
        this.amount = bill.amount();
        this.paymentMethod = bill.paymentMethod();
        this.checkoutId = bill.checkoutId();
        this.deadline = deadline;
    }

    public UUID id() {
        return id;
    }

    public String idempotencyKey() {
        return idempotencyKey;
    }

    public String customer() {
        return customer;
    }

    public Parcel parcel() {
        return new Parcel(sku, quantity, address);
    }

    public Bill bill() {
        return new Bill(amount, paymentMethod, checkoutId);
    }

    public Instant deadline() {
        return deadline;
    }

    public SagaState state() {
        return new SagaState(status, paymentStep, stockStep, shipmentStep);
    }

    /** Why the order was cancelled, or why a compensation could not finish. */
    public @Nullable String reason() {
        return reason;
    }

    /** Present once the customer has cancelled. */
    public Optional<Long> cancellationFee() {
        return Optional.ofNullable(cancellationFee);
    }

    void keepFee(long fee) {
        cancellationFee = fee;
    }

    void moveTo(SagaState next, @Nullable String why) {
        // Why a compensation was refused is what an operator needs, so nothing later replaces it.
        if (why != null && !state().has(StepStatus.UNDO_FAILED)) {
            reason = why;
        }
        status = next.status();
        paymentStep = next.payment();
        stockStep = next.stock();
        shipmentStep = next.shipment();
    }
}
