package dev.chargeonce.gateway;

import dev.chargeonce.history.Amount;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routes that a system file declares. */
final class OwnDialect implements Dialect {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]+)}");
    private static final int LONGEST_KEY = 1_000;

    private final Map<Route, OwnRoute> routes = new LinkedHashMap<>();
    private final Recent<Payment> payments = new Recent<>();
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
            return answer(route, route.declined(), call, Tokens.next("pay"), amount(route, call, 0), "declined");
        }
        if (route.opensAPayment()) {
            return open(route, call);
        }
        return OwnRoute.OF_PAYMENTS.contains(route.does()) && route.of() != null
                ? change(
                        route,
                        call,
                        payments.find(required(route, route.of(), call)).orElseThrow(() -> new Refusal(error(404))))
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
        Payment payment = ledger.open(Tokens.next("pay"), amount(route, call, 0), currency(route, call), call);
        payment.confirm(route.does().equals("charge") ? Kind.CHARGE : Kind.AUTHORIZATION, call);
        payments.put(payment.id(), payment);
        route.find(route.of(), call).ifPresent(name -> payments.put(name, payment));
        return answer(route, route.reply(), call, payment.id(), payment.amount(), statusOf(payment));
    }

    private Reply change(OwnRoute route, Call call, Payment payment) {
        boolean refund = route.does().equals("refund");
        String id = refund ? Tokens.next("ref") : payment.id();
        long amount = amount(route, call, refund ? payment.fullRefund() : payment.amount());
        boolean done = switch (route.does()) {
            case "refund" -> payment.refund(id, amount, currency(route, call), call);
            case "capture" -> payment.capture(amount, call);
            case "void" -> payment.cancel(call);
            default -> true;
        };
        return done
                ? answer(route, route.reply(), call, id, amount, statusOf(payment))
                : invalid("The payment is " + statusOf(payment) + ".");
    }

    /** With no payment named, the ids of the call are all that ties it to a key. */
    private Reply enter(OwnRoute route, Call call) {
        String id = Tokens.next("txn");
        long amount = amount(route, call, 0);
        if (!route.does().equals("lookup")) {
            boolean refund = route.does().equals("refund");
            ledger.enter(new LedgerEntry(
                    refund ? Kind.REFUND : route.undoes() ? Kind.UNDO : Kind.EFFECT,
                    id,
                    route.find(route.of(), call).orElse(null), new Amount(amount), call.idempotencyKey(),
                    call.text(),
                    refund ? null : route.does(),
                    refund ? currency(route, call) : null));
        }
        return answer(route, route.reply(), call, id, amount, "done");
    }

    private static String statusOf(Payment payment) {
        return switch (payment.state()) {
            case OPEN, AUTHORIZED -> "authorized";
            case CANCELLED -> "voided";
            case CHARGED -> payment.refundable() < payment.charged() ? "refunded" : "charged";
        };
    }

    private static long amount(OwnRoute route, Call call, long otherwise) {
        if (route.amount() == null
                || (!route.opensAPayment() && route.find(route.amount(), call).isEmpty())) {
            return otherwise;
        }
        String text = required(route, route.amount(), call);
        if (!text.matches("[1-9]\\d{0,14}(\\.0+)?")) {
            throw new IllegalArgumentException(route.amount() + " must be a positive whole number, not " + text);
        }
        return new BigDecimal(text).longValueExact();
    }

    private static String required(OwnRoute route, String place, Call call) {
        return route.find(place, call).orElseThrow(() -> new IllegalArgumentException("The call has no " + place));
    }

    private static Reply answer(
            OwnRoute route, OwnRoute.Answer answer, Call call, String id, long amount, String status) {
        Map<String, String> values = Map.of("id", id, "amount", String.valueOf(amount), "status", status);
        return Reply.of(
                answer.status(),
                fill(
                        answer.body(),
                        amount,
                        name -> Optional.ofNullable(values.get(name))
                                .or(() -> route.find(name, call))
                                .orElse("")));
    }

    private static JsonNode fill(JsonNode template, long amount, UnaryOperator<String> values) {
        if (template.isTextual()) {
            return template.asText().equals("${amount}")
                    ? JsonNodeFactory.instance.numberNode(amount)
                    : JsonNodeFactory.instance.textNode(PLACEHOLDER
                            .matcher(template.asText())
                            .replaceAll(found -> Matcher.quoteReplacement(values.apply(found.group(1)))));
        }
        if (template.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(template.valueStream()
                            .map(item -> fill(item, amount, values))
                            .toList());
        }
        ObjectNode filled = Reply.object();
        template.properties().forEach(field -> filled.set(field.getKey(), fill(field.getValue(), amount, values)));
        return template.isObject() ? filled : template;
    }

    /** A header of the usual name means nothing to a provider that does not honour it. */
    @Override
    public Call keyed(Route route, Call call) {
        OwnRoute own = requireNonNull(routes.get(route));
        Function<String, @Nullable String> headers = name -> name.equals(Call.IDEMPOTENCY_KEY)
                ? own.find(own.idempotencyKey(), call).orElse(null)
                : call.headers().apply(name);
        return new Call(call.url(), call.id(), call.parameters(), headers);
    }

    @Override
    public Optional<String> amountIn(Route route, Call call) {
        OwnRoute own = requireNonNull(routes.get(route));
        return own.find(own.amount(), call);
    }

    @Override
    public List<Route> routes() {
        return List.copyOf(routes.keySet());
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return new IdempotentReplies.Rules(
                LONGEST_KEY, true, invalid("The idempotency key is too long."), error(409), null);
    }

    @Override
    public JsonNode parameters(String query, String body) {
        ObjectNode parameters = Call.form(query);
        if (body.stripLeading().startsWith("{")) {
            return parameters.setAll((ObjectNode) Call.json(body));
        }
        return body.matches("[\\w%.\\[\\]-]+=.*") ? parameters.setAll(Call.form(body)) : parameters.put("body", body);
    }

    @Override
    public Reply invalid(String message) {
        return Reply.of(400, Reply.object().put("error", message));
    }

    @Override
    public Reply error(int status) {
        return Reply.of(status, Reply.object().put("error", "The request failed with " + status + "."));
    }
}
