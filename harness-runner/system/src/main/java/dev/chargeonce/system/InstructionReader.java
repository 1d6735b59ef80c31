package dev.chargeonce.system;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.Standing;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.plan.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads flows and operations. A placeholder must be known by the time that its request is sent. */
final class InstructionReader {
    static final List<String> METHODS = List.of("get", "post", "put", "patch", "delete");

    private static final List<String> VERBS = Stream.concat(
                    METHODS.stream(), Stream.of("produce", "await", "sql", "query"))
            .toList();
    private static final String[] FIELDS = Stream.concat(
                    VERBS.stream(),
                    Stream.of(
                            VisitReader.VERB,
                            "database",
                            "server",
                            "when",
                            "headers",
                            "key",
                            "body",
                            "otherBody",
                            "capture",
                            "copies",
                            "refund",
                            "retry",
                            "cancels",
                            "race",
                            "accepts"))
            .toArray(String[]::new);

    private final List<String> receivers;
    private final QueryReader queries;
    private final List<String> brokers;
    private final Variables variables;
    private final AmountsReader amountsReader;

    /** Those of the flow that is being read. */
    private Amounts amounts = new Amounts(AmountUnit.MINOR, null, Workload.ROUND_STEP);

    private final Set<String> leftOut = new LinkedHashSet<>();
    private final Set<String> shared = new LinkedHashSet<>();

    InstructionReader(
            List<String> receivers,
            QueryReader queries,
            List<String> brokers,
            Variables variables,
            AmountsReader amountsReader) {
        this.amountsReader = amountsReader;
        this.receivers = receivers;
        this.queries = queries;
        this.brokers = brokers;
        this.variables = variables;
    }

    /** What this captures is known to all that is read after it. */
    List<Instruction> sharedSetup(List<Value> items) {
        List<Instruction> setup = operation(items);
        shared.addAll(Flow.capturesOf(setup));
        return setup;
    }

    Set<String> shared() {
        return shared;
    }

    /** Those whose {@code when} is true, each followed by its reversed form if it has one. */
    Map<String, Flow> flows(Value all) {
        Map<String, Flow> flows = new LinkedHashMap<>();
        all.mapping((name, value) -> value).forEach((name, value) -> {
            Fields fields = value.fields("expect", "with", "price", "currency", "setup", "requests", "when", "scarce");
            if (name.endsWith(SystemShape.REVERSED)) {
                throw value.error("a name that ends in " + SystemShape.REVERSED + " is the harness's own");
            }
            if (variables.allow(fields)) {
                flow(name, fields).inEachOrder().forEach(flow -> flows.put(flow.name(), flow));
            } else {
                leftOut.add(name);
            }
        });
        if (flows.isEmpty()) {
            throw all.error("at least one is needed");
        }
        return flows;
    }

    /** The flows whose {@code when} is false. */
    Set<String> leftOut() {
        return leftOut;
    }

    private Flow flow(String name, Fields flow) {
        Map<String, Object> values = new LinkedHashMap<>();
        flow.find("with").map(variables::entries).orElse(Map.of()).forEach((placeholder, own) -> {
            String text = Placeholders.check(own, List.of(), variables.values().keySet());
            values.put(placeholder, requireNonNullElse(own.plain(), text));
        });
        Optional<Value> currency = flow.find("currency");
        currency.ifPresent(code -> values.putIfAbsent("currency", code.text().strip()));
        amounts = amountsReader.ofFlow(
                name, flow, currency.map(InstructionReader::currency).orElse(null));
        Set<String> known = new LinkedHashSet<>(List.of("amount", "ref"));
        known.addAll(amounts.namesFor("amount"));
        Stream.of(Flow.KEY_SHAPES, shared, values.keySet()).forEach(known::addAll);
        List<Instruction> setup = instructions(flow.items("setup"), known);
        known.add("key");
        List<Instruction> requests = new ArrayList<>();
        Optional<Race> race = readRequests(flow.get("requests").items(), known, requests);
        Set<String> redefined = new HashSet<>(values.keySet());
        redefined.addAll(
                Flow.capturesOf(Stream.concat(setup.stream(), requests.stream()).toList()));
        Instruction.Request order = Flow.orderAmong(requests, redefined)
                .orElseThrow(
                        () -> flow.get("requests")
                                .error(
                                        "no request places the order: one must have ${key}, ${uuid} or ${number} in a header or its body, or 'retry: false'"));
        boolean anonymous = !order.placeholders().contains("key") && !Flow.carriesKey(order, redefined);
        int place = requests.indexOf(order);
        if (anonymous) {
            order = order.withHeader("X-Chargeonce-Key", "${key}");
            requests.set(place, order);
        }
        Value expect = flow.get("expect");
        return new Flow(
                name,
                expect.text().equalsIgnoreCase("any") ? Standing.OPEN : standing(expect),
                values,
                flow.find("price")
                        .map(price -> amountsReader.price(price, name, amounts))
                        .orElse(null),
                amounts.currency(),
                setup,
                requests,
                order,
                anonymous,
                amounts,
                // The order may have been given a header since.
                race.map(two -> new Race(two.index(), requests.get(two.index()), requests.get(two.index() + 1)))
                        .orElse(null),
                scarce(flow, values.keySet(), setup));
    }

    private static Map<String, Object> scarce(Fields flow, Set<String> with, List<Instruction> setup) {
        return flow.mapping("scarce", (name, value) -> {
            if (!with.contains(name) || !SharedSetUps.usedBy(setup).contains(name)) {
                throw value.error("'" + name + "' must be one of the flow's 'with' that its 'setup' uses");
            }
            return requireNonNullElse(value.plain(), value.text());
        });
    }

    /** Adds them to {@code requests}, with those of a race in their place. */
    private Optional<Race> readRequests(List<Value> items, Set<String> known, List<Instruction> requests) {
        Race race = null;
        for (Value item : items) {
            if (VisitReader.reads(item) || item.fields(FIELDS).find("race").isEmpty()) {
                requests.addAll(instructions(List.of(item), known));
            } else if (variables.allow(item.fields("race", "when"))) {
                if (race != null) {
                    throw item.error("a flow can have one race; give this one a flow of its own");
                }
                race = Race.of(
                        item, requests.size(), instructions(item.fields(FIELDS).items("race"), known));
                requests.addAll(List.of(race.first(), race.second()));
            }
        }
        return Optional.ofNullable(race);
    }

    List<Instruction> operation(List<Value> items) {
        List<Instruction> instructions = instructions(items, new LinkedHashSet<>(shared));
        if (instructions.stream().anyMatch(Instruction.Await.class::isInstance)) {
            throw items.get(0).error("there is no order here to await");
        }
        return instructions;
    }

    private List<Instruction> instructions(List<Value> items, Set<String> known) {
        List<Instruction> instructions = new ArrayList<>();
        for (Value item : items) {
            if (VisitReader.reads(item)) {
                new VisitReader(receivers, variables).read(item, known).ifPresent(instructions::add);
                continue;
            }
            Fields fields = item.fields(FIELDS);
            if (variables.allow(fields)) {
                instructions.add(instruction(item, fields, known));
            }
        }
        return instructions;
    }

    private Instruction instruction(Value item, Fields fields, Set<String> known) {
        if (fields.find("race").isPresent()) {
            throw item.error("a race can stand only among a flow's 'requests'");
        }
        String verb = fields.onlyOneOf(VERBS);
        return switch (verb) {
            case "await" ->
                new Instruction.Await(standing(item.fields("await", "when").get("await")));
            case "sql", "query" -> {
                Query update = queries.read(item.fields(verb, "database", "when"));
                update.requireParameters(known);
                yield new Instruction.Update(update);
            }
            default -> request(item, verb, fields, known);
        };
    }

    Instruction.Request request(Value item, String verb, Fields fields, Set<String> known) {
        Set<String> here = new LinkedHashSet<>(known);
        boolean cancels = fields.flag("cancels", false);
        if (cancels || fields.find("refund").isPresent()) {
            here.addAll(amounts.namesFor("refund"));
        }
        List<String> used = Stream.of(verb, "headers", "key", "body", "otherBody")
                .flatMap(name -> fields.find(name).stream())
                .flatMap(Value::scalars)
                .flatMap(text -> Placeholders.in(
                        Placeholders.check(text, here, variables.values().keySet()))
                        .stream())
                .toList();
        boolean statesRefund = !Collections.disjoint(used, amounts.namesFor("refund"));
        boolean isRecord = verb.equals("produce");
        Stream.of(isRecord ? new String[] {"capture", "accepts", "otherBody"} : new String[] {"key", "server"})
                .filter(fields.names()::contains)
                .forEach(name -> {
                    throw fields.get(name).error(verb + " takes no '" + name + "'");
                });
        if (isRecord && brokers.isEmpty()) {
            throw item.error("there is no broker, as no service is given ${kafka.bootstrap}");
        }
        Map<String, JsonPath> captures = fields.mapping("capture", (any, path) -> jsonPath(path));
        known.addAll(captures.keySet());
        return new Instruction.Request(
                item.place(),
                verb.toUpperCase(Locale.ROOT),
                isRecord
                        ? new Address(brokerOf(fields), fields.get(verb).text())
                        : Address.read(fields.get(verb), receivers),
                fields.mapping("headers", (any, header) -> header.text()),
                fields.find("body").map(Value::plain).orElse(null),
                fields.find("otherBody").map(Value::plain).orElse(null),
                captures,
                fields.find("copies").map(copies -> copies.number(1, 50)).orElse(1),
                fields.find("refund")
                        .map(refund -> AmountsReader.refund(refund, amounts, statesRefund))
                        .orElse(cancels ? Instruction.RefundDue.IN_FULL : null),
                fields.text("key").orElse(null),
                fields.flag("retry", true),
                fields.items("accepts").stream()
                        .map(status -> status.number(300, 599))
                        .collect(toSet()),
                cancels);
    }

    private String brokerOf(Fields record) {
        return brokers.size() == 1 && record.find("server").isEmpty()
                ? brokers.get(0)
                : record.get("server").oneOf("broker", brokers);
    }

    private static String currency(Value value) {
        if (!value.text().strip().matches("[A-Za-z]{3,5}")) {
            throw value.error("expected a currency's code such as KRW or USD, not '" + value.text() + "'");
        }
        return value.text().strip().toUpperCase(Locale.ROOT);
    }

    private static Standing standing(Value value) {
        return value.constant("outcome", List.of(Standing.PAID, Standing.UNDONE));
    }

    static JsonPath jsonPath(Value value) {
        try {
            return JsonPath.compile(value.text());
        } catch (InvalidPathException | IllegalArgumentException e) {
            throw value.error("not a JSON path such as $.id: " + e.getMessage());
        }
    }
}
