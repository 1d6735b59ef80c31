package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Toss Payments' v1 API, and a checkout route that stands for the customer's payment window. */
final class TossDialect implements Dialect {

    private final Recent<TossPayment> byKey = new Recent<>();
    private final Recent<List<TossPayment>> byOrderId = new Recent<>();
    private final Ledger ledger;
    private final List<Route> routes;

    TossDialect(Ledger ledger, PendingRefunds pendingRefunds) {
        this.ledger = ledger;
        routes = List.of(
                Route.post("/checkout", "checkout", this::checkout),
                Route.post("/v1/payments/confirm", "charge", this::confirm),
                Route.post(
                        "/v1/payments/([^/]+)/cancel",
                        "refund",
                        call -> withKey(call.id()).cancel(call, pendingRefunds)),
                Route.get("/v1/payments/orders/([^/]+)", this::lookUpOrder),
                Route.get(
                        "/v1/payments/([^/]+)",
                        call -> Reply.ok(withKey(call.id()).json())));
    }

    private Reply checkout(Call call) {
        var fresh = new TossPayment(ledger, call);
        var attempts = byOrderId.find(fresh.orderId()).orElseGet(ArrayList::new);
        var payment = attempts.stream().filter(fresh::sameCheckout).findFirst().orElse(fresh);
        if (byKey.find(payment.key()).isEmpty()) {
            attempts.add(payment);
            byOrderId.put(payment.orderId(), attempts);
            byKey.put(payment.key(), payment);
        }
        return Reply.ok(Reply.object()
                .put("paymentKey", payment.key())
                .put("orderId", payment.orderId())
                .put("amount", payment.money().amount()));
    }

    private Reply confirm(Call call) {
        var payment = withKey(call.required("paymentKey"));
        if (!payment.orderId().equals(call.required("orderId"))
                || payment.money().amount() != call.positive("amount")) {
            throw new IllegalArgumentException("orderId and amount must be those of the checkout.");
        }
        if (!payment.approved() && approvedFor(payment.orderId()).isPresent()) {
            payment.money().stop(Kind.CHARGE, call, "another payment for the order was already confirmed");
            return error(400, "DUPLICATED_ORDER_ID", "This orderId has already been paid.");
        }
        return payment.confirm(call);
    }

    private Reply lookUpOrder(Call call) {
        var payment = approvedFor(call.id())
                .or(() -> byOrderId.find(call.id()).map(attempts -> attempts.get(attempts.size() - 1)))
                .orElseThrow(TossDialect::notFound);
        return Reply.ok(payment.json());
    }

    private Optional<TossPayment> approvedFor(String orderId) {
        return byOrderId.find(orderId).orElse(List.of()).stream()
                .filter(TossPayment::approved)
                .findFirst();
    }

    private TossPayment withKey(String paymentKey) {
        return byKey.find(paymentKey).orElseThrow(TossDialect::notFound);
    }

    private static Refusal notFound() {
        return new Refusal(error(404, "NOT_FOUND_PAYMENT", "There is no such payment."));
    }

    @Override
    public List<Route> routes() {
        return routes;
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return new IdempotentReplies.Rules(
                300,
                true,
                error(400, "INVALID_IDEMPOTENCY_KEY", "An idempotency key has at most 300 characters."),
                error(409),
                null);
    }

    @Override
    public JsonNode parameters(String query, String body) {
        return Call.json(body);
    }

    @Override
    public Reply invalid(String message) {
        return error(400, "INVALID_REQUEST", message);
    }

    @Override
    public Reply error(int status) {
        return switch (status) {
            case 404 -> error(status, "NOT_FOUND", "There is no such route.");
            case 409 -> error(status, "IDEMPOTENT_REQUEST_PROCESSING", "Another request with this key is in progress.");
            case 429 -> error(status, "TOO_MANY_REQUESTS", "Too many requests.");
            default ->
                status >= 500
                        ? error(status, "FAILED_INTERNAL_SYSTEM_PROCESSING", "Something went wrong on our end.")
                        : error(status, "INVALID_REQUEST", "The request was refused.");
        };
    }

    static Reply error(int status, String code, String message) {
        return Reply.of(status, Reply.object().put("code", code).put("message", message));
    }
}
