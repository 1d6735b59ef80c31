package dev.chargeonce.shop.order.saga;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.OrderEvent.OrderCancelled;
import dev.chargeonce.shop.contract.OrderEvent.OrderConfirmed;
import dev.chargeonce.shop.contract.OrderEvent.ReceiptIssued;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import dev.chargeonce.shop.messaging.outbox.Outbox;
import dev.chargeonce.shop.order.state.OrderStatus;
import dev.chargeonce.shop.order.state.SagaRules;
import dev.chargeonce.shop.order.state.SagaState;
import dev.chargeonce.shop.order.state.Step;
import dev.chargeonce.shop.order.state.StepStatus;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Everything that can happen to an order. */
@Service
@Transactional
public class OrderSaga {
    private static final String BY_THE_CUSTOMER = "Cancelled by the customer";

    private final OrderRepository orders;
    private final SagaRules rules;
    private final Coordination coordination;
    private final CancellationPolicy cancellation;
    private final Outbox outbox;
    private final SagaSettings settings;

    OrderSaga(
            OrderRepository orders,
            SagaRules rules,
            Coordination coordination,
            CancellationPolicy cancellation,
            Outbox outbox,
            SagaSettings settings) {
        this.orders = orders;
        this.rules = rules;
        this.coordination = coordination;
        this.cancellation = cancellation;
        this.outbox = outbox;
        this.settings = settings;
    }

    public Order start(UUID id, String idempotencyKey, String customer, Parcel parcel, Bill bill) {
        Instant deadline = Instant.now().plus(settings.deadline());
        Order order = orders.save(new Order(id, idempotencyKey, customer, parcel, bill, deadline));
        outbox.send(coordination.start(order));
        return order;
    }

    /**
     * Cancels a paid order for a fee, and one that is still under way for nothing. Any other is left as it is, and so is
     * one that has been refunded in part.
     */
    public Optional<Order> cancel(UUID id) {
        Optional<Order> found = orders.findById(id);
        found.ifPresent(order -> {
            OrderStatus status = order.state().status();
            if (status == OrderStatus.PENDING) {
                order.keepFee(0);
                move(order, rules.giveUp(order.state()), BY_THE_CUSTOMER);
            } else if (status == OrderStatus.CONFIRMED && !orders.hasPartialRefunds(id)) {
                order.keepFee(cancellation.feeFor(order));
                move(order, rules.cancel(order.state()), BY_THE_CUSTOMER);
            }
        });
        return found;
    }

    public void partialRefundFailed(UUID id, String reason) {
        Order order = orders.findById(id).orElseThrow(() -> new PoisonMessageException("There is no order " + id));
        move(order, rules.park(order.state()), reason);
    }

    public void report(UUID id, Step step, StepStatus outcome, @Nullable String reason) {
        Order order = orders.findById(id).orElseThrow(() -> new PoisonMessageException("There is no order " + id));
        move(order, rules.report(order.state(), step, outcome), reason);
    }

    public void giveUp(UUID id) {
        Order order = orders.findById(id).orElseThrow();
        move(order, rules.giveUp(order.state()), "Not finished by " + order.deadline());
    }

    private void move(Order order, SagaState next, @Nullable String reason) {
        SagaState before = order.state();
        if (next.equals(before)) {
            return;
        }
        order.moveTo(next, reason);
        coordination.follow(order, before).forEach(outbox::send);
        if (next.status() != before.status()) {
            announce(order);
        }
    }

    private void announce(Order order) {
        OrderStatus status = order.state().status();
        if (status == OrderStatus.CONFIRMED) {
            long amount = order.bill().amount();
            outbox.send(new OrderConfirmed(order.id(), order.customer(), amount));
            outbox.send(new ReceiptIssued(order.id(), order.customer(), amount));
        } else if (status == OrderStatus.CANCELLED) {
            outbox.send(new OrderCancelled(order.id()));
        }
    }
}
