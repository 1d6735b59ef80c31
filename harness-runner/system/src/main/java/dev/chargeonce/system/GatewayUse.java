package dev.chargeonce.system;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.gateway.OwnRoute;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the system uses the gateway.
 *
 * @param events the types of webhook that its endpoint takes; with none, only news that no reply gave
 * @param longestRetryGap the longest wait before a webhook is sent again, if the file states one
 * @param byAmount its calls carry no id, so the amount must tell whose they are
 */
public record GatewayUse(
        @Nullable String dialect,
        List<OwnRoute> routes,
        @Nullable Address webhook,
        String webhookSecret,
        List<String> events,
        @Nullable Duration longestRetryGap,
        boolean nearMissFails,
        boolean byAmount) {

    private static final String[] OF_A_ROUTE = Stream.concat(
                    InstructionReader.METHODS.stream(),
                    Stream.of(
                            "does",
                            "undoes",
                            "amount",
                            "unit",
                            "currency",
                            "of",
                            "idempotencyKey",
                            "optional",
                            "declineIf",
                            "reply",
                            "declined"))
            .toArray(String[]::new);

    /** The effects, other than those of a payment, that its routes have. */
    List<String> effects() {
        return routes.stream()
                .map(OwnRoute::does)
                .filter(does -> !OwnRoute.OF_PAYMENTS.contains(does))
                .distinct()
                .toList();
    }

    boolean takesPayments() {
        return dialect != null || routes.stream().anyMatch(OwnRoute::opensAPayment);
    }

    boolean lacksAmounts() {
        return routes.stream().anyMatch(route -> route.opensAPayment() && route.amount() == null);
    }

    static GatewayUse read(Value value, Variables variables, List<String> services, AmountsReader amounts) {
        Fields gateway = value.fields(
                "dialect",
                "routes",
                "webhook",
                "webhookSecret",
                "events",
                "longestRetryGap",
                "nearMissFails",
                "byAmount");
        List<OwnRoute> routes = gateway.items("routes").stream()
                .map(route -> route(route, amounts))
                .toList();
        if (routes.isEmpty() && gateway.find("dialect").isEmpty()) {
            throw value.error("the gateway needs 'dialect' or 'routes'");
        }
        Stream.of("events", "longestRetryGap")
                .flatMap(name -> gateway.find(name).stream())
                .filter(any -> gateway.find("webhook").isEmpty())
                .forEach(given -> {
                    throw given.error("this is about webhooks, and the gateway has no 'webhook' to send them to");
                });
        return new GatewayUse(
                gateway.find("dialect")
                        .map(dialect -> dialect.oneOf("dialect", Gateway.dialects()))
                        .orElse(null),
                routes,
                gateway.find("webhook")
                        .map(webhook -> Address.read(webhook, services))
                        .orElse(null),
                gateway.text("webhookSecret").orElse("whsec_test"),
                gateway.items("events").stream()
                        .flatMap(event -> variables.ifItApplies(event).stream())
                        .flatMap(event -> event.texts().stream())
                        .toList(),
                gateway.find("longestRetryGap").map(Value::duration).orElse(null),
                gateway.flag("nearMissFails", false),
                gateway.flag("byAmount", false));
    }

    private static OwnRoute route(Value item, AmountsReader amounts) {
        Fields route = item.fields(OF_A_ROUTE);
        String method = route.onlyOneOf(InstructionReader.METHODS);
        String verb = route.onlyOneOf(List.of("does", "undoes"));
        String does = route.get(verb).text().toLowerCase(Locale.ROOT);
        if (!does.matches("[a-z][a-z0-9-]*") || (verb.equals("undoes") && OwnRoute.OF_PAYMENTS.contains(does))) {
            throw route.get(verb)
                    .error("a route 'does' one of " + OwnRoute.OF_PAYMENTS
                            + ", or does or undoes an effect with a name of your own");
        }
        if (List.of("capture", "void").contains(does) && route.find("of").isEmpty()) {
            throw item.error("'of' is missing: where the call names its authorization");
        }
        String path = route.get(method).text().replaceFirst("^/?", "/");
        Function<String, @Nullable String> place = field ->
                route.find(field).map(text -> place(text, text.text(), path)).orElse(null);
        return new OwnRoute(
                item.place(),
                method.toUpperCase(Locale.ROOT),
                path,
                does,
                verb.equals("undoes"),
                place.apply("amount"),
                place.apply("currency"),
                place.apply("of"),
                place.apply("idempotencyKey"),
                route.items("optional").stream()
                        .map(field -> field.oneOf("place", List.of("amount", "currency", "of", "idempotencyKey")))
                        .collect(toSet()),
                route.mapping("declineIf", (where, text) -> {
                    place(text, where, path);
                    return text.text();
                }),
                answer(route.find("reply"), 200),
                answer(route.find("declined"), 402),
                amounts.unitOf(route).orElse(AmountUnit.MINOR),
                amounts.onlyCurrency().orElse(null));
    }

    private static String place(Value at, String place, String path) {
        if (place.startsWith("{") ? !path.contains(place) : !place.matches("\\$\\.\\S+|[\\w-]+")) {
            throw at.error("expected $.field, a {name} of the route's path, or a header's name, not '" + place + "'");
        }
        return place;
    }

    private static OwnRoute.Answer answer(Optional<Value> value, int usualStatus) {
        Optional<Fields> answer = value.map(given -> given.fields("status", "body"));
        return new OwnRoute.Answer(
                answer.flatMap(given -> given.find("status"))
                        .map(status -> status.number(200, 599))
                        .orElse(usualStatus),
                answer.flatMap(given -> given.find("body"))
                        .map(Json::of)
                        .orElseGet(() -> JsonNodeFactory.instance
                                .objectNode()
                                .put("id", "${id}")
                                .put("status", "${status}")));
    }
}
