package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Toss Payments' v1 API. */
final class TossDialect implements ProviderDialect {
    private final TossPayments payments;
    private final TossBilling billing;

    TossDialect(Provider provider) {
        payments = new TossPayments(provider);
        billing = new TossBilling(provider, payments);
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.post("/checkout", "checkout", payments::checkout),
                Route.post("/v1/payments/confirm", "charge", payments::confirm),
                Route.post("/v1/payments/([^/]+)/cancel", "refund", payments::cancel),
                Route.get("/v1/payments/orders/([^/]+)", payments::lookUpOrder),
                Route.get(
                        "/v1/payments/([^/]+)",
                        call -> payments.withKey(call.id()).reply()));
    }

    @Override
    public List<Route> replaceableRoutes() {
        return List.of(
                Route.post("/v1/payments/key-in", "charge", call -> payments.charge(call, false, false)),
                Route.post("/v1/virtual-accounts", "checkout", payments::issueVirtualAccount),
                Route.post("/v1/billing/authorizations/issue", Route.SETUP, billing::issue),
                Route.post("/v1/billing/authorizations/card", Route.SETUP, billing::issueForCard),
                Route.post("/v1/billing/([^/]+)", "charge", billing::charge),
                Route.delete("/v1/billing/([^/]+)", billing::delete));
    }

    @Override
    public Optional<Page> page(Visit visit) {
        return visit.action() == CustomerAction.SAVE_CARD
                ? Optional.of(billing)
                : payments.window(visit).map(Page.class::cast);
    }

    @Override
    public AmountUnit pageUnit() {
        return AmountUnit.MAJOR;
    }

    /** A confirm states no currency, so its payment's counts. */
    @Override
    public Optional<Amount> amountIn(Route route, Call call) {
        var currency =
                call.optional("paymentKey").flatMap(payments::currencyOf).orElseGet(() -> Visit.currencyOf(call));
        return call.optional("amount").map(given -> call.amount("amount", AmountUnit.MAJOR, currency));
    }

    /** Only a foreign wallet's cancel can be pending, and none of those pays in won. */
    @Override
    public Set<OddAnswer> oddAnswers(String operation, Call call) {
        var answers = OddAnswers.usualFor(operation);
        if (payments.currencyOf(call.id()).orElse(Visit.USUAL_CURRENCY).equals(Visit.USUAL_CURRENCY)) {
            answers.removeAll(List.of(OddAnswer.REFUND_PENDING, OddAnswer.REFUND_FAILS));
        }
        return answers;
    }

    @Override
    public Set<OddAnswer> oddAnswersOnRequest(String operation, Call call) {
        return OddAnswers.usualFor(operation);
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return new IdempotentReplies.Rules(
                300,
                true,
                Duration.ofDays(15),
                error(400, "INVALID_IDEMPOTENCY_KEY", "An idempotency key has at most 300 characters."),
                error(409),
                null);
    }

    @Override
    public JsonNode parameters(String query, String body) {
        return Json.parse(body);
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
        return Reply.of(status, Json.object().put("code", code).put("message", message));
    }
}
