package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** PortOne's V2 API, through which a service reaches one of many Korean providers. */
final class PortOneDialect implements ProviderDialect {
    private static final String PAYMENT = "/payments/([^/]+)";
    private static final String BILLING_KEY = "/billing-keys/([^/]+)";

    private final PortOnePayments payments;
    private final PortOneBilling billing;

    PortOneDialect(Provider provider) {
        var webhooks = new PortOneWebhooks(provider);
        payments = new PortOnePayments(provider, webhooks);
        billing = new PortOneBilling(provider, payments, webhooks);
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.post(PAYMENT + "/cancel", "refund", payments::cancel), Route.get(PAYMENT, payments::retrieve));
    }

    @Override
    public List<Route> replaceableRoutes() {
        return List.of(
                Route.post(PAYMENT + "/pre-register", "checkout", payments::preRegister),
                Route.post(PAYMENT + "/billing-key", "charge", billing::charge),
                Route.post(
                        PAYMENT + "/instant",
                        body -> body.contains("\"virtualAccount\"") ? "checkout" : "charge",
                        call -> payments.pay(call, false)),
                Route.post(PAYMENT + "/virtual-account/close", "expire", payments::closeVirtualAccount),
                Route.get("/payments", payments::list),
                Route.post("/billing-keys", Route.SETUP, billing::issue),
                Route.get(BILLING_KEY, billing::retrieve),
                Route.delete(BILLING_KEY, billing::delete),
                // To log in changes nothing, and belongs to no order.
                Route.post(
                        "/(?:login/api-secret|token/refresh)",
                        Route.LOOKUP,
                        call -> Reply.ok(
                                Json.object().put("accessToken", "access").put("refreshToken", "refresh"))));
    }

    @Override
    public Optional<Page> page(Visit visit) {
        return visit.action() == CustomerAction.SAVE_CARD
                ? Optional.of(billing)
                : payments.window(visit).map(Page.class::cast);
    }

    @Override
    public AmountUnit pageUnit() {
        return AmountUnit.MINOR;
    }

    @Override
    public Optional<Amount> amountIn(Route route, Call call) {
        return Stream.of("/amount/total", "totalAmount", "amount")
                .filter(name -> call.optional(name).isPresent())
                .findFirst()
                .map(name -> new Amount(call.positive(name)));
    }

    @Override
    public Set<OddAnswer> oddAnswers(String operation, Call call) {
        return OddAnswers.usualFor(operation);
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        // The header has its 256 characters in quotes.
        return new IdempotentReplies.Rules(
                258,
                true,
                Duration.ofHours(3),
                invalid("An idempotency key has at most 256 characters."),
                error(409),
                null);
    }

    /** A GET has its JSON in the query, under {@code requestBody}. */
    @Override
    public JsonNode parameters(String query, String body) {
        var parameters = Call.form(query);
        var json = Json.parse(
                parameters.has("requestBody") ? parameters.remove("requestBody").asText() : body);
        return json instanceof ObjectNode fields ? parameters.setAll(fields) : parameters;
    }

    @Override
    public Reply invalid(String message) {
        return error(400, "INVALID_REQUEST", message);
    }

    @Override
    public Reply error(int status) {
        return switch (status) {
            case 404 -> error(status, "NOT_FOUND", "There is no such route.");
            case 409 ->
                error(status, "IDEMPOTENCY_OUTSTANDING_REQUEST", "Another request with this key is in progress.");
            case 429 -> error(status, "TOO_MANY_REQUESTS", "Too many requests.");
            default ->
                status >= 500
                        ? error(status, "INTERNAL", "Something went wrong on our end.")
                        : error(status, "INVALID_REQUEST", "The request was refused.");
        };
    }

    /** The provider behind PortOne refused. Though it is a 502, it is final. */
    static Reply pgError(String code, String message) {
        return Reply.of(502, problem("PG_PROVIDER", message).put("pgCode", code).put("pgMessage", message));
    }

    static Reply error(int status, String type, String message) {
        return Reply.of(status, problem(type, message));
    }

    private static ObjectNode problem(String type, String message) {
        return Json.object().put("type", type).put("message", message);
    }
}
