package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that a system file declares. */
final class OwnDialect implements Dialect {
    /** Nothing is known of the provider, so a key never expires. */
    static final IdempotentReplies.Rules PLAIN_KEYS = new IdempotentReplies.Rules(
            1_000,
            true,
            null,
            Reply.of(400, Json.object().put("error", "The idempotency key is too long.")),
            failure(409),
            null);

    private final Map<Route, OwnRoute> routes = new LinkedHashMap<>();

    private final Ledger ledger;

    OwnDialect(Ledger ledger, List<OwnRoute> declared) {
        this.ledger = ledger;
        declared.forEach(own -> routes.put(
                new Route(own.method(), own.pattern(), body -> own.operation(), call -> handle(own, call)), own));
    }

    private Reply handle(OwnRoute route, Call call) {
        requirePlaces(route, call);
        boolean declined = route.declineIf().entrySet().stream()
                .anyMatch(test -> route.find(test.getKey(), call)
                        .filter(test.getValue()::equals)
                        .isPresent());
        if (declined) {
            Payment payment = route.find(route.of(), call).flatMap(ledger::find).orElse(null);
            Amount amount = amount(route, call, payment, Amount.ZERO);
            return new OwnReply(route, call, Tokens.next("pay"), amount, currency(route, call, payment), "declined")
                    .fill(route.declined());
        }
        if (route.opensAPayment()) {
            return open(route, call);
        }
        return OwnRoute.OF_PAYMENTS.contains(route.does()) && route.of() != null
                ? change(
                        route,
                        call,
                        ledger.find(required(route, route.of(), call)).orElseThrow(() -> new Refusal(error(404))))
                : enter(route, call);
    }

    /** To go on without a place would put a guess in the ledger, and the guess would hide what the call really said. */
    private void requirePlaces(OwnRoute route, Call call) {
        requirePlace(route, "amount", route.amount(), call);
        requirePlace(route, "currency", route.currency(), call);
        requirePlace(route, "of", route.of(), call);
        // A call with no key at all is the system's own doing, and then counts each time.
        if (call.seemsToHaveAnIdempotencyKey()) {
            requirePlace(route, "idempotencyKey", route.idempotencyKey(), call);
        }
    }

    private void requirePlace(OwnRoute route, String field, @Nullable String place, Call call) {
        if (place != null
                && !route.optional().contains(field)
                && route.find(place, call).isEmpty()) {
            ledger.missingPlace(route, field, place);
            throw new IllegalArgumentException("The call has no " + place);
        }
    }

    private static @Nullable String currency(OwnRoute route, Call call) {
        return route.find(requireNonNullElse(route.currency(), "$.currency"), call)
                .map(OwnDialect::inLetters)
                .orElse(null);
    }

    /** Card processors often take ISO 4217's numbers. */
    private static String inLetters(String code) {
        return code.matches("\\d{1,3}")
                ? Currency.getAvailableCurrencies().stream()
                        .filter(currency -> currency.getNumericCode() == Integer.parseInt(code))
                        .map(Currency::getCurrencyCode)
                        .min(Comparator.naturalOrder())
                        .orElse(code)
                : code.toUpperCase(Locale.ROOT);
    }

    private Reply open(OwnRoute route, Call call) {
        Payment payment = ledger.open(
                Tokens.next("pay"), amount(route, call, null, Amount.ZERO), currency(route, call), call.text());
        payment.confirm(route.does().equals("charge") ? Kind.CHARGE : Kind.AUTHORIZATION, call);
        route.find(route.of(), call).ifPresent(name -> ledger.declareName(name, payment));
        return new OwnReply(
                        route, call, payment.id(), payment.amount(), currency(route, call, payment), statusOf(payment))
                .fill(route.reply());
    }

    private Reply change(OwnRoute route, Call call, Payment payment) {
        boolean refund = route.does().equals("refund");
        String id = refund ? Tokens.next("ref") : payment.id();
        Amount amount = amount(route, call, payment, refund ? payment.fullRefund() : payment.amount());
        boolean done = switch (route.does()) {
            case "refund" ->
                payment.refund(id, amount, currency(route, call), call, Optional::empty)
                        .isPresent();
            case "capture" -> payment.capture(amount, call);
            case "void" -> payment.cancel(call);
            default -> true;
        };
        return done
                ? new OwnReply(route, call, id, amount, currency(route, call, payment), statusOf(payment))
                        .fill(route.reply())
                : invalid("The payment is " + statusOf(payment) + ".");
    }

    /** With no payment named, the ids of the call are all that ties it to a key. */
    private Reply enter(OwnRoute route, Call call) {
        String id = Tokens.next("txn");
        Amount amount = amount(route, call, null, Amount.ZERO);
        if (!route.does().equals("lookup")) {
            boolean refund = route.does().equals("refund");
            ledger.listener()
                    .moved(new LedgerEntry(
                            refund ? Kind.REFUND : route.undoes() ? Kind.UNDO : Kind.EFFECT,
                            id,
                            route.find(route.of(), call).orElse(null),
                            amount,
                            call.idempotencyKey(),
                            call.text(),
                            refund ? null : route.does(),
                            refund ? currency(route, call) : null));
        }
        return new OwnReply(route, call, id, amount, currency(route, call, null), "done").fill(route.reply());
    }

    private static String statusOf(Payment payment) {
        return switch (payment.state()) {
            case OPEN, AUTHORIZED -> "authorized";
            case CANCELLED -> "voided";
            case CHARGED -> payment.refunded().isPositive() ? "refunded" : "charged";
        };
    }

    /** The currency that says how many decimals an amount has. The ledger gets only one that a call has stated. */
    private static @Nullable String currency(OwnRoute route, Call call, @Nullable Payment payment) {
        return Optional.ofNullable(currency(route, call))
                .or(() -> Optional.ofNullable(payment).map(Payment::currency))
                .orElse(route.usualCurrency());
    }

    /** Even an amount that is finer than the minor unit is entered as it is, so that the properties can object. */
    private Amount amount(OwnRoute route, Call call, @Nullable Payment payment, Amount otherwise) {
        if (route.amount() == null
                || (!route.opensAPayment() && route.find(route.amount(), call).isEmpty())) {
            return otherwise;
        }
        String text = required(route, route.amount(), call);
        BigDecimal number = AmountUnit.number(text)
                .filter(given -> given.signum() > 0)
                .orElseThrow(
                        () -> new IllegalArgumentException(route.amount() + " must be a positive number, not " + text));
        try {
            return route.unit().read(number, currency(route, call, payment));
        } catch (IllegalArgumentException unknownCurrency) {
            ledger.missingPlace(route, "currency", requireNonNullElse(route.currency(), "$.currency"));
            throw unknownCurrency;
        }
    }

    private static String required(OwnRoute route, String place, Call call) {
        return route.find(place, call).orElseThrow(() -> new IllegalArgumentException("The call has no " + place));
    }

    /** A header of the usual name means nothing to a provider that does not honour it. */
    @Override
    public Call keyed(Route route, Call call) {
        OwnRoute own = requireNonNull(routes.get(route));
        Function<String, @Nullable String> headers = name -> name.equals(Call.IDEMPOTENCY_KEY)
                ? own.find(own.idempotencyKey(), call).orElse(null)
                : call.headers().apply(name);
        return call.withHeaders(headers);
    }

    @Override
    public Optional<Amount> amountIn(Route route, Call call) {
        OwnRoute own = requireNonNull(routes.get(route));
        Payment payment = own.find(own.of(), call).flatMap(ledger::find).orElse(null);
        return own.find(own.amount(), call)
                .flatMap(AmountUnit::number)
                .map(number -> own.unit().read(number, currency(own, call, payment)));
    }

    /** Any network can cut a body short. What else this provider may answer is not known. */
    @Override
    public Set<OddAnswer> oddAnswers(String operation, Call call) {
        return Set.of(OddAnswer.BODY_CUT_SHORT);
    }

    @Override
    public List<Route> routes() {
        return List.copyOf(routes.keySet());
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return PLAIN_KEYS;
    }

    @Override
    public JsonNode parameters(String query, String body) {
        ObjectNode parameters = Call.form(query);
        if (body.stripLeading().startsWith("{")) {
            return parameters.setAll((ObjectNode) Json.parse(body));
        }
        return body.matches("[\\w%.\\[\\]-]+=.*") ? parameters.setAll(Call.form(body)) : parameters.put("body", body);
    }

    @Override
    public Reply invalid(String message) {
        return Reply.of(400, Json.object().put("error", message));
    }

    @Override
    public Reply error(int status) {
        return failure(status);
    }

    static Reply failure(int status) {
        return Reply.of(status, Json.object().put("error", "The request failed with " + status + "."));
    }
}
