package dev.chargeonce.system;

import dev.chargeonce.api.store.Query;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Standing;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.properties.Property;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code atGateway} names the effects that routes of the gateway have. */
record BooksReader(
        QueryReader queries,
        Variables variables,
        Map<String, Flow> flows,
        InstructionReader instructions,
        AmountsReader amounts,
        List<String> atGateway) {
    Books read(Fields top) {
        Fields outcome = top.get("outcome")
                .fields("database", "sql", "query", "get", "headers", "status", "capture", "paid", "undone", "parked");

        Map<String, Books.Effect> effects = new LinkedHashMap<>();
        atGateway.forEach(name ->
                effects.put(name, new Books.Effect(new CheckableFacts.Effect(name, false, List.of()), null, null)));
        top.mapping("effects", this::effect).forEach((name, effect) -> effect.ifPresent(own -> effects.put(name, own)));
        Map<Query, AmountUnit> units = new HashMap<>();
        return new Books(
                lookup(top.get("outcome"), outcome),
                standings(outcome),
                top.find("payments").map(value -> ofMoney(value, units)).orElse(null),
                top.find("refunds").map(value -> ofMoney(value, units)).orElse(null),
                List.copyOf(effects.values()),
                invariants(top),
                units);
    }

    private Map<String, Query> invariants(Fields top) {
        List<String> taken = Property.allFor(CheckableFacts.NONE).stream()
                .map(Property::name)
                .toList();
        Map<String, Query> invariants = new LinkedHashMap<>();
        top.mapping("invariants", (name, value) -> value).forEach((name, value) -> {
            if (taken.contains(name)) {
                throw value.error("'" + name + "' is the name of a property");
            }
            Fields fields = value.fields("database", "sql", "query", "when");
            if (variables.allow(fields)) {
                Query invariant = queries.read(fields);
                invariant.requireParameters(List.of());
                invariants.put(name, invariant);
            }
        });
        return invariants;
    }

    private Query ofMoney(Value value, Map<Query, AmountUnit> units) {
        Fields fields = value.fields("database", "sql", "query", "unit");
        Query query = queries.read(fields);
        amounts.unitOf(fields).ifPresent(unit -> units.put(query, unit));
        return query;
    }

    private OrderLookup lookup(Value value, Fields outcome) {
        String how = outcome.onlyOneOf(List.of("sql", "query", "get"));
        List<OrderLookup> forEachFlow = new ArrayList<>();
        for (Flow flow : flows.values()) {
            Set<String> beforehand = flow.knownBeforehand();
            beforehand.addAll(instructions.shared());
            Set<String> known = new LinkedHashSet<>(beforehand);
            known.addAll(Flow.capturesOf(flow.requests()));
            OrderLookup lookup = how.equals("get")
                    ? new OrderLookup.ByHttp(
                            instructions.request(value, how, outcome, known),
                            InstructionReader.jsonPath(outcome.get("status")))
                    : byQuery(outcome, known);
            if (!flow.order().retry() && !beforehand.containsAll(lookup.parameters())) {
                throw outcome.get(how)
                        .error("the order of '" + flow.name() + "' is not retried, so its reply may be lost for good;"
                                + " find it by something that the client sent, such as its key or amount");
            }
            forEachFlow.add(lookup);
        }
        if (instructions.shared().containsAll(forEachFlow.get(0).parameters())) {
            throw outcome.get(how)
                    .error("the query must pick one key's orders, by :key, :amount or something captured");
        }
        return forEachFlow.get(0);
    }

    private OrderLookup byQuery(Fields outcome, Set<String> known) {
        Query query = queries.read(outcome);
        query.requireParameters(known);
        return new OrderLookup.ByQuery(query);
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

    private Optional<Books.Effect> effect(String name, Value value) {
        boolean byQuery = !atGateway.contains(name);
        Fields effect = byQuery
                ? value.fields("database", "done", "undone", "keptAfterRefund", "flows", "when")
                : value.fields("keptAfterRefund", "flows");
        if (!variables.allow(effect)) {
            return Optional.empty();
        }
        return Optional.of(new Books.Effect(
                new CheckableFacts.Effect(
                        name,
                        effect.flag("keptAfterRefund", false),
                        effect.items("flows").stream()
                                .map(flow -> flow.oneOf(
                                        "flow",
                                        Stream.concat(flows.keySet().stream(), instructions.leftOut().stream())
                                                .toList()))
                                .flatMap(flow -> Stream.concat(
                                        Stream.of(flow),
                                        Stream.of(flow + SystemShape.REVERSED).filter(flows::containsKey)))
                                .toList()),
                byQuery ? queries.read(effect, "done") : null,
                effect.find("undone").map(any -> queries.read(effect, "undone")).orElse(null)));
    }
}
