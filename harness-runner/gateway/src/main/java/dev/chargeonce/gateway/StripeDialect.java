package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Stripe's v1 API: payment intents and refunds. */
final class StripeDialect implements Dialect {
    // Search is an API of its own, which must show as an unknown route and not as a missing intent.
    private static final String INTENT = "/v1/payment_intents/(?!search$)([^/]+)";

    private final List<Route> routes;

    StripeDialect(Ledger ledger, PendingRefunds pendingRefunds, GatewaySettings settings) {
        var intents = new StripeIntents(ledger);
        var refunds = new StripeRefunds(intents, pendingRefunds, settings.webhookSecret());
        routes = List.of(
                Route.post("/v1/payment_intents", StripeDialect::createOperation, intents::create),
                Route.post(INTENT + "/confirm", StripeDialect::confirmOperation, intents::confirm),
                Route.post(INTENT + "/capture", "capture", intents::capture),
                Route.post(INTENT + "/cancel", "void", intents::cancel),
                Route.get(INTENT, intents::retrieve),
                Route.get("/v1/payment_intents", intents::list),
                Route.post("/v1/refunds", "refund", refunds::create),
                Route.get("/v1/refunds/([^/]+)", refunds::retrieve),
                Route.get("/v1/refunds", refunds::list));
    }

    private static String createOperation(String body) {
        return has(body, "confirm=true") ? confirmOperation(body) : "checkout";
    }

    private static String confirmOperation(String body) {
        return has(body, "capture_method=manual") ? "authorize" : "charge";
    }

    // Stripe's Python library writes "True".
    private static boolean has(String form, String field) {
        return List.of(form.split("&")).stream().anyMatch(field::equalsIgnoreCase);
    }

    @Override
    public List<Route> routes() {
        return routes;
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return new IdempotentReplies.Rules(
                255,
                false,
                invalid("An idempotency key has at most 255 characters."),
                StripeJson.error(
                        409,
                        "idempotency_error",
                        "idempotency_key_in_use",
                        "Another request with this key is in progress."),
                StripeJson.error(400, "idempotency_error", null, "This key was first used with other parameters."));
    }

    @Override
    public JsonNode parameters(String query, String body) {
        return Call.form(query + "&" + body);
    }

    @Override
    public Reply invalid(String message) {
        return StripeJson.invalid(400, null, message);
    }

    @Override
    public Reply error(int status) {
        return switch (status) {
            case 402 -> StripeJson.cardDeclined(null);
            case 404 -> StripeJson.invalid(status, null, "Unrecognized request URL.");
            case 409 -> idempotency().inProgress();
            case 429 -> StripeJson.invalid(status, "rate_limit", "Too many requests.");
            default ->
                status >= 500
                        ? StripeJson.error(status, "api_error", null, "Something went wrong on our end.")
                        : StripeJson.invalid(status, null, "The request was refused.");
        };
    }
}
