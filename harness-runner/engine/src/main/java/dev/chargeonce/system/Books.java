package dev.chargeonce.system;

import dev.chargeonce.history.Means;
import dev.chargeonce.history.Standing;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.properties.Property;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that show what the system believes. All but {@code outcome} and the invariants run once for each order. */
public record Books(
        Query outcome,
        Map<String, Standing> standings,
        @Nullable Query payments,
        @Nullable Query refunds,
        List<Effect> effects,
        Map<String, Query> invariants) {

    public record Effect(String name, Query done, @Nullable Query undone, boolean keptAfterRefund) {}

    public Standing standingOf(String status) {
        return standings.getOrDefault(status.toLowerCase(Locale.ROOT), Standing.OPEN);
    }

    boolean areByKey() {
        Stream<Query> ofEffects = effects.stream().flatMap(effect -> Stream.of(effect.done, effect.undone));
        return Stream.concat(Stream.of(outcome, payments, refunds), ofEffects)
                .filter(Objects::nonNull)
                .allMatch(query -> Collections.disjoint(query.parameters(), List.of("amount", "ref")));
    }

    static Books read(Fields top, Set<String> databases, Collection<Flow> flows) {
        Fields outcome = top.get("outcome").fields("database", "sql", "paid", "undone", "parked");
        Query query = Query.read(outcome, "sql", databases);
        flows.forEach(flow -> query.requireParameters(parametersOf(flow)));
        if (query.parameters().isEmpty()) {
            throw outcome.get("sql")
                    .error("the query must pick one key's orders, by :key, :amount or something captured");
        }
        Function<Value, Query> plain = value -> Query.read(value.fields("database", "sql"), "sql", databases);
        List<String> taken =
                Property.allFor(new Means(false, false, false, false, List.of(), List.of(), false)).stream()
                        .map(Property::name)
                        .toList();
        return new Books(
                query,
                standings(outcome),
                top.find("payments").map(plain).orElse(null),
                top.find("refunds").map(plain).orElse(null),
                List.copyOf(top.mapping("effects", (name, effect) -> effect(name, effect, databases))
                        .values()),
                top.mapping("invariants", (name, value) -> {
                    if (taken.contains(name)) {
                        throw value.error("'" + name + "' is the name of a property");
                    }
                    Query invariant = plain.apply(value);
                    invariant.requireParameters(List.of());
                    return invariant;
                }));
    }

    private static Set<String> parametersOf(Flow flow) {
        Set<String> known = new LinkedHashSet<>(List.of("key", "amount", "ref"));
        known.addAll(flow.values().keySet());
        for (Instruction instruction :
                Stream.concat(flow.setup().stream(), flow.requests().stream()).toList()) {
            known.addAll(
                    instruction instanceof Instruction.Request request
                            ? request.captures().keySet()
                            : Set.of());
        }
        return known;
    }

    private static Map<String, Standing> standings(Fields outcome) {
        Map<String, Standing> standings = new HashMap<>();
        for (Standing standing : List.of(Standing.PAID, Standing.UNDONE, Standing.PARKED)) {
            for (Value status :
                    standing == Standing.PAID ? outcome.get("paid").items() : outcome.items(standing.label())) {
                if (standings.put(status.text().toLowerCase(Locale.ROOT), standing) != null) {
                    throw status.error("the status '" + status.text() + "' is listed twice");
                }
            }
        }
        return standings;
    }

    private static Effect effect(String name, Value value, Set<String> databases) {
        Fields effect = value.fields("database", "done", "undone", "keptAfterRefund");
        return new Effect(
                name,
                Query.read(effect, "done", databases),
                effect.find("undone")
                        .map(any -> Query.read(effect, "undone", databases))
                        .orElse(null),
                effect.flag("keptAfterRefund", false));
    }
}
