package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import dev.chargeonce.history.Amount;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The routes under /payments. */
final class PortOnePayments {
    private static final Duration USUAL_SPAN = Duration.ofDays(90);

    private final Provider provider;
    private final PortOneWebhooks webhooks;
    private final Recent<PortOnePayment> byId = new Recent<>();
    /** The calls that registered what a payment must cost. */
    private final Recent<Call> registered = new Recent<>();

    PortOnePayments(Provider provider, PortOneWebhooks webhooks) {
        this.provider = provider;
        this.webhooks = webhooks;
    }

    private PortOnePayment open(String paymentId, Amount amount, String currency, Call call) {
        var text =
                registered.find(paymentId).map(earlier -> earlier.text() + "\n").orElse("") + call.text();
        var money = provider.ledger().open(Tokens.next("txn"), amount, currency, text);
        var payment = new PortOnePayment(provider, webhooks, paymentId, money, call);
        provider.ledger().alias(paymentId, money);
        byId.put(paymentId, payment);
        return payment;
    }

    Reply preRegister(Call call) {
        if (find(call.id()).filter(PortOnePayment::isTaken).isPresent()) {
            return alreadyPaid();
        }
        registeredAmount(call);
        registered.put(call.id(), call);
        return Reply.ok(Json.object());
    }

    private static Optional<Amount> registeredAmount(Call call) {
        return call.optional("totalAmount").map(given -> new Amount(call.positive("totalAmount")));
    }

    /** A new window opens for a payment's first try, and to pay after a try that failed. */
    Optional<PortOnePayment> window(Visit visit) {
        var last = byId.find(visit.payment());
        boolean again = visit.action() == CustomerAction.PAY
                && !visit.fails()
                && last.filter(PortOnePayment::hasFailed).isPresent();
        if (!visit.opensAPage() || (last.isPresent() && !again)) {
            return last;
        }
        var terms = registered.find(visit.payment());
        var price = terms.flatMap(PortOnePayments::registeredAmount);
        var amount = visit.amount()
                .or(() -> price)
                .or(() -> last.map(payment -> payment.money().amount()))
                .orElseGet(visit::requiredAmount);
        var agreedCurrency = terms.map(Call::currency);
        var currency = Optional.ofNullable(visit.call().currency())
                .or(() -> agreedCurrency)
                .or(() -> last.map(payment -> payment.money().currency()))
                .orElse(Visit.USUAL_CURRENCY);
        var payment = open(visit.payment(), amount, currency, visit.call());
        if (price.orElse(amount).equals(amount)
                && agreedCurrency.orElse(currency).equals(currency)) {
            payment.openWindow(visit.call());
        } else {
            payment.fail("The amount is not the one that was registered.", visit.call());
        }
        return Optional.of(payment);
    }

    /** A payment that has no window: by a billing key, by a card's number, or into a new virtual account. */
    Reply pay(Call call, boolean declinedCard) {
        var amount = new Amount(call.positive("/amount/total"));
        var currency = call.required("currency").toUpperCase(Locale.ROOT);
        call.required("orderName");
        var dueAt = call.optional("/method/virtualAccount/expiry/dueDate")
                .map(KoreanTime::parse)
                .or(() -> call.optional("/method/virtualAccount/expiry/validHours")
                        .map(given -> provider.now()
                                .plus(Duration.ofHours(Math.min(
                                        Integer.MAX_VALUE,
                                        call.positive("/method/virtualAccount/expiry/validHours"))))));
        var taken = find(call.id()).filter(PortOnePayment::isTaken);
        if (taken.isPresent()) {
            taken.get().money().stop(Kind.CHARGE, call, "the payment was already paid");
            return alreadyPaid();
        }
        var payment = open(call.id(), amount, currency, call);
        if (declinedCard) {
            payment.fail("The card was declined.", call);
            return PortOneDialect.pgError("REJECT_CARD_PAYMENT", "The card was declined.");
        }
        if (call.parameters().path("method").has("virtualAccount")) {
            payment.issueVirtualAccount(dueAt, call);
        } else {
            payment.money().confirm(Kind.CHARGE, call);
        }
        var json = Json.object();
        json.putObject("payment")
                .put("pgTxId", payment.money().id())
                .put("paidAt", provider.now().toString());
        return Reply.ok(json);
    }

    Reply cancel(Call call) {
        var payment = get(call.id());
        var money = payment.money();
        call.required("reason");
        var amount = call.optional("amount").isPresent() ? new Amount(call.positive("amount")) : money.fullRefund();
        if (money.state() != State.CHARGED) {
            return money.state() == State.CANCELLED
                    ? alreadyCancelled()
                    : PortOneDialect.error(409, "PAYMENT_NOT_PAID", "The payment has not been paid.");
        }
        if (call.optional("currentCancellableAmount").isPresent()
                && !new Amount(call.whole("currentCancellableAmount")).equals(money.refundable())) {
            return PortOneDialect.error(
                    409, "CANCELLABLE_AMOUNT_CONSISTENCY_BROKEN", "The balance is " + money.refundable() + ".");
        }
        return money.refund(Tokens.next("cancel"), amount, null, call, call.odd()::takeRefundEnding)
                .map(refund -> Reply.ok(Json.object().set("cancellation", PortOnePayment.json(refund))))
                .orElseGet(() -> payment.status().equals("CANCELLED")
                        ? alreadyCancelled()
                        : PortOneDialect.error(
                                409,
                                "CANCEL_AMOUNT_EXCEEDS_CANCELLABLE_AMOUNT",
                                "Only " + money.refundable() + " is left to cancel."));
    }

    Reply closeVirtualAccount(Call call) {
        var payment = get(call.id());
        return payment.status().equals("VIRTUAL_ACCOUNT_ISSUED")
                        && payment.money().cancel(call)
                ? Reply.ok(Json.object().put("closedAt", provider.now().toString()))
                : PortOneDialect.error(409, "PAYMENT_NOT_WAITING_FOR_DEPOSIT", "The payment waits for no deposit.");
    }

    Reply retrieve(Call call) {
        return Reply.ok(get(call.id()).json());
    }

    Reply list(Call call) {
        var filter = call.parameters().path("filter");
        for (var field : filter.properties()) {
            if (!Set.of("from", "until", "timestampType", "status", "storeId", "merchantId")
                    .contains(field.getKey())) {
                provider.ledger().unknownRoute("GET", "/payments with the filter " + field.getKey());
                throw new IllegalArgumentException("The gateway does not know the filter " + field.getKey());
            }
        }
        var until = call.optional("/filter/until").map(KoreanTime::parse).orElseGet(provider::now);
        var from = call.optional("/filter/from").map(KoreanTime::parse).orElse(until.minus(USUAL_SPAN));
        var time = filter.path("timestampType").asText().equals("CREATED_AT") ? "requestedAt" : "statusChangedAt";
        var statuses = filter.path("status").valueStream().map(JsonNode::asText).toList();
        var found = byId.newestFirst().stream()
                .filter(payment -> statuses.isEmpty() || statuses.contains(payment.status()))
                .filter(payment -> !payment.time(time).isBefore(from)
                        && !payment.time(time).isAfter(until))
                .toList();
        long size = Math.min(1_000, call.positiveOr("/page/size", 10));
        long number = call.optional("/page/number").isPresent() ? call.whole("/page/number") : 0;
        var json = Json.object();
        json.putArray("items")
                .addAll(found.stream()
                        .skip(number * size)
                        .limit(size)
                        .map(payment -> payment.json())
                        .toList());
        json.putObject("page").put("number", number).put("size", size).put("totalCount", found.size());
        return Reply.ok(json);
    }

    private PortOnePayment get(String paymentId) {
        return find(paymentId)
                .orElseThrow(
                        () -> new Refusal(PortOneDialect.error(404, "PAYMENT_NOT_FOUND", "There is no such payment.")));
    }

    /** Also one that a declared route made. */
    private Optional<PortOnePayment> find(String paymentId) {
        return byId.find(paymentId)
                .or(() -> provider.ledger().findUnwatched(paymentId).map(money -> {
                    var payment = new PortOnePayment(provider, webhooks, paymentId, money, Call.NONE);
                    byId.put(paymentId, payment);
                    return payment;
                }));
    }

    private static Reply alreadyPaid() {
        return PortOneDialect.error(409, "ALREADY_PAID", "The payment has already been paid.");
    }

    private static Reply alreadyCancelled() {
        return PortOneDialect.error(409, "PAYMENT_ALREADY_CANCELLED", "The payment has already been cancelled.");
    }
}
