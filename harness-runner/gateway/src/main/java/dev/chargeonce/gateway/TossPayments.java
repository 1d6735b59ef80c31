package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Toss's payments by key and by order, and the calls that make and cancel them. */
final class TossPayments {
    private final Provider provider;
    private final Recent<TossPayment> byKey = new Recent<>();
    private final Recent<List<TossPayment>> byOrderId = new Recent<>();

    TossPayments(Provider provider) {
        this.provider = provider;
    }

    private TossPayment open(TossOrder order, Amount amount, Call call) {
        var money = provider.ledger().open(Tokens.next("tgen"), amount, order.currency(), call.text());
        var payment = new TossPayment(provider, money, order);
        var attempts = new ArrayList<>(attemptsAt(order.id()));
        if (takenFor(order.id()).isEmpty()) {
            provider.ledger().alias(order.id(), money);
        }
        attempts.add(payment);
        byOrderId.put(order.id(), attempts);
        byKey.put(payment.key(), payment);
        return payment;
    }

    private TossOrder orderIn(Call call, boolean byBillingKey) {
        return TossOrder.read(call.required("orderId"), call, byBillingKey, provider.now());
    }

    /** The window and the customer in one call. What it gives never expires. */
    Reply checkout(Call call) {
        var order = orderIn(call, false);
        var amount = order.amount(call, "amount");
        boolean declined = Visit.hasDeclinedCard(call);
        var payment = attemptsAt(order.id()).stream()
                .filter(earlier -> earlier.money().amount().equals(amount) && earlier.hasDeclinedCard() == declined)
                .findFirst()
                .orElseGet(() -> {
                    var fresh = open(order, amount, call);
                    fresh.authenticate(declined, false);
                    return fresh;
                });
        return Reply.ok(Json.object()
                .put("paymentKey", payment.key())
                .put("orderId", order.id())
                .put("amount", order.written(amount)));
    }

    /** A new window opens for an order's first try, for another amount, and to pay after a try that failed. */
    Optional<TossPayment> window(Visit visit) {
        var named = byKey.find(visit.payment());
        var last = current(visit.payment());
        if (named.isPresent() || !visit.opensAPage()) {
            return named.or(() -> last);
        }
        var amount = visit.amount()
                .or(() -> last.map(payment -> payment.money().amount()))
                .orElseGet(visit::requiredAmount);
        return last.filter(payment -> payment.money().amount().equals(amount))
                .filter(payment -> !payment.failedInItsWindow() || visit.action() != CustomerAction.PAY)
                .or(() -> {
                    var order = last.filter(payment -> visit.amount().isEmpty())
                            .map(TossPayment::order)
                            .orElseGet(() -> TossOrder.read(visit.payment(), visit.call(), false, provider.now()));
                    if (AmountUnit.decimalsOf(order.currency()).isEmpty()) {
                        throw new IllegalArgumentException("There is no such currency as " + order.currency());
                    }
                    var fresh = open(order, amount, visit.call());
                    fresh.openWindow(visit.call());
                    return Optional.of(fresh);
                });
    }

    Reply confirm(Call call) {
        var payment = withKey(call.required("paymentKey"));
        if (!payment.order().id().equals(call.required("orderId"))
                || !payment.money().amount().equals(payment.order().amount(call, "amount"))) {
            throw new IllegalArgumentException("orderId and amount must be those of the checkout.");
        }
        return confirm(payment, call);
    }

    private Reply confirm(TossPayment payment, Call call) {
        if (!payment.isTaken() && takenFor(payment.order().id()).isPresent()) {
            payment.money().stop(Kind.CHARGE, call, "another payment for the order was already confirmed");
            return TossDialect.error(400, "DUPLICATED_ORDER_ID", "This orderId has already been paid.");
        }
        return payment.confirm(call);
    }

    /** A payment that has no window. */
    Reply charge(Call call, boolean byBillingKey, boolean declinedCard) {
        return confirm(authenticated(call, byBillingKey, declinedCard, false), call);
    }

    Reply issueVirtualAccount(Call call) {
        call.required("bank");
        call.required("customerName");
        return confirm(authenticated(call, false, false, true), call);
    }

    private TossPayment authenticated(Call call, boolean byBillingKey, boolean declinedCard, boolean byTransfer) {
        var order = orderIn(call, byBillingKey);
        var payment = open(order, order.amount(call, "amount"), call);
        payment.authenticate(declinedCard, byTransfer);
        return payment;
    }

    Reply cancel(Call call) {
        var payment = withKey(call.id());
        var money = payment.money();
        call.required("cancelReason");
        var amount = call.optional("cancelAmount").map(given -> payment.order().amount(call, "cancelAmount"));
        if (payment.hasVirtualAccount() && money.state() == State.OPEN) {
            if (amount.filter(part -> !part.equals(money.amount())).isPresent()) {
                return TossDialect.error(
                        403, "NOT_ALLOWED_PARTIAL_REFUND_WAITING_DEPOSIT", "Nothing has been deposited yet.");
            }
            money.cancel(call);
            return payment.reply();
        }
        if (money.state() == State.CHARGED) {
            if (payment.hasVirtualAccount()) {
                call.required("/refundReceiveAccount/accountNumber");
            }
            var balance = payment.order().written(money.refundable());
            if (call.optional("refundableAmount")
                    .filter(believed ->
                            !AmountUnit.number(believed).map(Json::plain).equals(Optional.of(balance)))
                    .isPresent()) {
                return TossDialect.error(400, "NOT_MATCHES_REFUNDABLE_AMOUNT", "The balance is " + balance + ".");
            }
        }
        return money.refund(
                        Tokens.next("txn"),
                        amount.orElseGet(money::fullRefund),
                        call.currency(),
                        call,
                        call.odd()::takeRefundEnding)
                .map(refund -> payment.reply())
                .orElseGet(() -> whyNot(payment));
    }

    private static Reply whyNot(TossPayment payment) {
        var money = payment.money();
        if (money.state() == State.OPEN || money.state() == State.AUTHORIZED) {
            return TossDialect.error(403, "NOT_CANCELABLE_PAYMENT", "This payment was never approved.");
        }
        return money.refundable().isZero()
                ? TossDialect.error(400, "ALREADY_CANCELED_PAYMENT", "This payment has already been canceled.")
                : TossDialect.error(
                        403,
                        "NOT_CANCELABLE_AMOUNT",
                        "Only " + payment.order().written(money.refundable()) + " is left to cancel.");
    }

    Reply lookUpOrder(Call call) {
        return current(call.id()).orElseThrow(TossPayments::notFound).reply();
    }

    private Optional<TossPayment> current(String orderId) {
        return takenFor(orderId).or(() -> attemptsAt(orderId).stream().reduce((earlier, later) -> later));
    }

    private Optional<TossPayment> takenFor(String orderId) {
        return attemptsAt(orderId).stream().filter(TossPayment::isTaken).findFirst();
    }

    private List<TossPayment> attemptsAt(String orderId) {
        return byOrderId.find(orderId).orElse(List.of());
    }

    /** Safe to ask without the ledger. */
    Optional<String> currencyOf(String paymentKey) {
        return byKey.find(paymentKey).map(payment -> payment.order().currency());
    }

    /** Also one that a declared route made. */
    TossPayment withKey(String paymentKey) {
        return byKey.find(paymentKey)
                .or(() -> provider.ledger().findUnwatched(paymentKey).map(money -> adopt(paymentKey, money)))
                .orElseThrow(TossPayments::notFound);
    }

    private TossPayment adopt(String name, Payment money) {
        var currency = requireNonNullElse(money.currency(), Visit.USUAL_CURRENCY);
        var payment = new TossPayment(
                provider, money, new TossOrder(name, name, currency, false, Json.object(), provider.now()));
        byKey.put(name, payment);
        byKey.put(money.id(), payment);
        return payment;
    }

    private static Refusal notFound() {
        return new Refusal(TossDialect.error(404, "NOT_FOUND_PAYMENT", "There is no such payment."));
    }
}
