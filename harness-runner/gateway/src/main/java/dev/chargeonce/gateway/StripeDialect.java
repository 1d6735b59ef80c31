package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stripe's v1 API. */
final class StripeDialect implements ProviderDialect {
    private static final String ID = "/(?!search$)([^/]+)";
    private static final String INTENT = "/v1/payment_intents" + ID;
    private static final String SESSIONS = "/v1/checkout/sessions";
    private static final Pattern PAGE = Pattern.compile("(?:cs_test|pi|seti)_[A-Za-z0-9]+");

    private final StripeAccount account;
    private final StripeIntents intents;
    private final StripeCustomers customers;

    StripeDialect(Provider provider) {
        account = new StripeAccount(provider);
        intents = new StripeIntents(account);
        customers = new StripeCustomers(account);
    }

    @Override
    public List<Route> routes() {
        return served(Stream.of(
                Route.post("/v1/payment_intents", StripeDialect::createOperation, intents::create),
                Route.post(INTENT + "/confirm", StripeDialect::confirmOperation, intents::confirm),
                Route.post(INTENT + "/capture", "capture", intents::capture),
                Route.post(INTENT + "/cancel", "void", intents::cancel),
                Route.get(INTENT, call -> account.intent(call.id()).reply()),
                Route.get("/v1/payment_intents", call -> account.intents.list(call, "customer")),
                Route.post("/v1/refunds", "refund", call -> StripeRefunds.create(account, call)),
                Route.get(
                        "/v1/refunds" + ID,
                        call -> account.refunds.get(call.id()).reply()),
                Route.get("/v1/refunds", call -> StripeRefunds.list(account, call))));
    }

    @Override
    public List<Route> replaceableRoutes() {
        return served(
                Stream.of(paymentRoutes(), checkoutRoutes(), customerRoutes()).flatMap(List::stream));
    }

    private List<Route> paymentRoutes() {
        return List.of(
                Route.post(INTENT, "update", intents::update),
                Route.get(
                        "/v1/payment_intents/search",
                        call -> search(account.intents, call, "amount", "currency", "customer", "status")),
                Route.post(
                        "/v1/charges",
                        body -> has(body, "capture=false") ? "authorize" : "charge",
                        intents::createCharge),
                Route.post("/v1/charges" + ID + "/capture", "capture", intents::captureCharge),
                Route.post(
                        "/v1/charges" + ID, "update", call -> updated(account.charge(call.id()), call, "description")),
                Route.get("/v1/charges" + ID, call -> account.charge(call.id()).reply()),
                Route.get("/v1/charges", call -> account.charges.list(call, "customer", "payment_intent")),
                Route.get(
                        "/v1/charges/search",
                        call -> search(
                                account.charges,
                                call,
                                "amount",
                                "currency",
                                "customer",
                                "status",
                                "refunded",
                                "disputed",
                                "payment_method_details.card.last4",
                                "payment_method_details.card.brand")),
                Route.post("/v1/refunds" + ID, "update", call -> updated(account.refunds.get(call.id()), call)),
                Route.get("/v1/events" + ID, account.events::retrieve));
    }

    private List<Route> checkoutRoutes() {
        var sessions = account.sessions;
        return List.of(
                Route.post(SESSIONS, "checkout", call -> StripeSession.create(account, call)),
                Route.post(
                        SESSIONS + ID + "/expire",
                        "expire",
                        call -> sessions.get(call.id()).expire(call)),
                Route.get(SESSIONS + ID, call -> sessions.get(call.id()).reply()),
                Route.get(
                        SESSIONS + ID + "/line_items",
                        call -> sessions.get(call.id()).lineItems()),
                Route.get(SESSIONS, call -> sessions.list(call, "customer", "payment_intent", "status")),
                Route.post(
                        "/v1/products",
                        Route.SETUP,
                        call -> StripePrices.product(account, call).reply()),
                Route.post(
                        "/v1/prices",
                        Route.SETUP,
                        call -> account.prices
                                .add(StripePrices.price(account, call))
                                .reply()));
    }

    private List<Route> customerRoutes() {
        var methods = account.paymentMethods;
        var setups = account.setupIntents;
        return List.of(
                Route.post("/v1/customers", Route.SETUP, customers::create),
                Route.post("/v1/customers" + ID, Route.SETUP, customers::update),
                Route.delete("/v1/customers" + ID, customers::delete),
                Route.get(
                        "/v1/customers" + ID,
                        call -> account.customers.get(call.id()).reply()),
                Route.get("/v1/customers", call -> account.customers.list(call, "email")),
                Route.get("/v1/customers/search", call -> search(account.customers, call, "email", "name", "phone")),
                Route.get("/v1/customers" + ID + "/payment_methods", methods::listOfCustomer),
                Route.post("/v1/payment_methods", Route.SETUP, methods::create),
                Route.post("/v1/payment_methods" + ID + "/attach", Route.SETUP, methods::attach),
                Route.post("/v1/payment_methods" + ID + "/detach", Route.SETUP, methods::detach),
                Route.get("/v1/payment_methods" + ID, methods::retrieve),
                Route.get("/v1/payment_methods", methods::list),
                Route.post("/v1/setup_intents", Route.SETUP, call -> StripeSetupIntent.create(account, call)),
                Route.post(
                        "/v1/setup_intents" + ID + "/confirm",
                        Route.SETUP,
                        call -> setups.get(call.id()).confirm(call)),
                Route.post(
                        "/v1/setup_intents" + ID + "/cancel",
                        Route.SETUP,
                        call -> setups.get(call.id()).cancel(call)),
                Route.get(
                        "/v1/setup_intents" + ID, call -> setups.get(call.id()).reply()),
                Route.get("/v1/setup_intents", call -> setups.list(call, "customer", "payment_method")));
    }

    /** Adds what Stripe does on every route. */
    private List<Route> served(Stream<Route> routes) {
        return routes.map(route -> new Route(route.method(), route.path(), route.operation(), call -> {
                    account.events.noteVersion(call);
                    return account.expand(route.handler().apply(call), call).withHeader("Request-Id", call.requestId());
                }))
                .toList();
    }

    private Reply search(StripeStore<?> store, Call call, String... fields) {
        var searchable = new HashSet<>(List.of("created", "metadata"));
        searchable.addAll(List.of(fields));
        return store.search(call, account.provider.now(), searchable);
    }

    private static Reply updated(StripeObject object, Call call, String... names) {
        object.update(call, names);
        return object.reply();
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

    /** An id, a client secret and a page's address all have the id in them. */
    @Override
    public Optional<Page> page(Visit visit) {
        return PAGE.matcher(visit.payment())
                .results()
                .findFirst()
                .map(found -> found.group())
                .flatMap(id -> account.sessions
                        .find(id)
                        .map(Page.class::cast)
                        .or(() -> account.setupIntents.find(id))
                        .or(() -> account.intents.find(id).map(this::pageOf)));
    }

    private Page pageOf(StripeIntent intent) {
        return intent.session().map(Page.class::cast).orElseGet(() -> new StripeIntentPage(account, intent));
    }

    @Override
    public AmountUnit pageUnit() {
        return AmountUnit.MINOR;
    }

    @Override
    public Optional<Amount> amountIn(Route route, Call call) {
        return call.optional("amount")
                .map(given -> StripeAmounts.read(call, "amount", requireNonNullElse(call.currency(), "USD")))
                .or(() -> StripeBasket.statedIn(call));
    }

    @Override
    public Set<OddAnswer> oddAnswers(String operation, Call call) {
        var answers = OddAnswers.usualFor(operation);
        boolean ofIntent = call.url().startsWith("/v1/payment_intents");
        boolean ofCharge = call.url().startsWith("/v1/charges") && !operation.equals("update");
        if ((ofIntent || ofCharge) && !operation.equals(Route.LOOKUP)) {
            answers.add(OddAnswer.SEARCH_LAGS);
        }
        if (ofIntent && (operation.equals("charge") || operation.equals("authorize"))) {
            answers.addAll(List.of(
                    OddAnswer.PROCESSING_THEN_SUCCEEDS, OddAnswer.PROCESSING_THEN_FAILS, OddAnswer.REQUIRES_ACTION));
        }
        return answers;
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return new IdempotentReplies.Rules(
                255,
                false,
                Duration.ofHours(24),
                invalid("An idempotency key has at most 255 characters."),
                StripeErrors.error(
                        409,
                        "idempotency_error",
                        "idempotency_key_in_use",
                        "Another request with this key is in progress."),
                StripeErrors.error(400, "idempotency_error", null, "This key was first used with other parameters."));
    }

    @Override
    public JsonNode parameters(String query, String body) {
        return Call.form(query + "&" + body);
    }

    @Override
    public Reply invalid(String message) {
        return StripeErrors.invalid(400, null, message);
    }

    @Override
    public Reply storedError() {
        return error(500).withHeader("Stripe-Should-Retry", "false");
    }

    @Override
    public Reply error(int status) {
        return switch (status) {
            case 402 -> StripeErrors.declined(StripeCard.decline("generic_decline"));
            case 404 -> StripeErrors.invalid(status, null, "Unrecognized request URL.");
            case 409 -> idempotency().inProgress();
            case 429 -> StripeErrors.invalid(status, "rate_limit", "Too many requests.");
            default ->
                status >= 500
                        ? StripeErrors.error(status, "api_error", null, "Something went wrong on our end.")
                        : StripeErrors.invalid(status, null, "The request was refused.");
        };
    }
}
