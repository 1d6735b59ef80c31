package dev.chargeonce.system;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.history.Standing;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.ArrayList;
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
                            "accepts"))
            .toArray(String[]::new);

    private final List<String> receivers;
    private final QueryReader queries;
    private final List<String> brokers;
    private final Variables variables;
    private final Set<String> shared = new LinkedHashSet<>();

    InstructionReader(List<String> receivers, QueryReader queries, List<String> brokers, Variables variables) {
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

    Flow flow(String name, Value value) {
        Fields flow = value.fields("expect", "with", "price", "currency", "setup", "requests");
        Map<String, Object> values = new LinkedHashMap<>();
        flow.find("with").map(variables::entries).orElse(Map.of()).forEach((placeholder, own) -> {
            String text = Placeholders.check(own, List.of(), variables.values().keySet());
            values.put(placeholder, requireNonNullElse(own.plain(), text));
        });
        Optional<Value> currency = flow.find("currency");
        currency.ifPresent(code -> values.putIfAbsent("currency", code.text().strip()));
        Set<String> known = new LinkedHashSet<>(List.of("amount", "ref"));
        Stream.of(Flow.KEY_SHAPES, shared, values.keySet()).forEach(known::addAll);
        List<Instruction> setup = instructions(flow.items("setup"), known);
        known.add("key");
        List<Instruction> requests =
                new ArrayList<>(instructions(flow.get("requests").items(), known));
        Set<String> redefined = new HashSet<>(values.keySet());
        redefined.addAll(
                Flow.capturesOf(Stream.concat(setup.stream(), requests.stream()).toList()));
        Instruction.Request order = orderAmong(requests, redefined)
                .orElseThrow(
                        () -> flow.get("requests")
                                .error(
                                        "no request places the order: one must have ${key}, ${uuid} or ${number} in a header or its body, or 'retry: false'"));
        boolean anonymous = !order.placeholders().contains("key") && !carriesKey(order, redefined);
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
                        .map(price -> new Flow.Price(price.place(), price.text()))
                        .orElse(null),
                currency.map(InstructionReader::currency).orElse(null),
                setup,
                requests,
                order,
                anonymous);
    }

    private static Optional<Instruction.Request> orderAmong(List<Instruction> requests, Set<String> redefined) {
        return Flow.requestsIn(requests)
                .filter(request -> !request.address().service().equals(Address.GATEWAY))
                .filter(request -> !request.retry() || carriesKey(request, redefined))
                .findFirst();
    }

    /** The path does not count, as a request that comes before the order may well name the key there. */
    private static boolean carriesKey(Instruction.Request request, Set<String> redefined) {
        return Placeholders.in(request.headers().values() + " " + request.body() + " " + request.recordKey()).stream()
                .anyMatch(name -> name.equals("key") || (Flow.KEY_SHAPES.contains(name) && !redefined.contains(name)));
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
            Fields fields = item.fields(FIELDS);
            if (variables.allow(fields)) {
                instructions.add(instruction(item, fields, known));
            }
        }
        return instructions;
    }

    private Instruction instruction(Value item, Fields fields, Set<String> known) {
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
        fields.find("refund").ifPresent(any -> here.add("refund"));
        Stream.of(verb, "headers", "key", "body", "otherBody")
                .flatMap(name -> fields.find(name).stream())
                .flatMap(Value::scalars)
                .forEach(text ->
                        Placeholders.check(text, here, variables.values().keySet()));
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
                fields.find("refund").map(InstructionReader::refund).orElse(null),
                fields.text("key").orElse(null),
                fields.flag("retry", true),
                fields.items("accepts").stream()
                        .map(status -> status.number(300, 599))
                        .collect(toSet()));
    }

    private String brokerOf(Fields record) {
        return brokers.size() == 1 && record.find("server").isEmpty()
                ? brokers.get(0)
                : record.get("server").oneOf("broker", brokers);
    }

    private static Instruction.RefundDue refund(Value value) {
        Fields refund = value.fields("percent", "less");
        return new Instruction.RefundDue(
                refund.find("percent").map(percent -> percent.number(1, 100)).orElse(100),
                refund.find("less").map(fee -> fee.number(0, 1_999)).orElse(0));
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
