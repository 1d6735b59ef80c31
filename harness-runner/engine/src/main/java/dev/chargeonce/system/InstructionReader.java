package dev.chargeonce.system;

import static java.util.Objects.requireNonNullElse;

import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.history.Standing;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads flows and operations. A placeholder must be known by the time that its request is sent. */
final class InstructionReader {
    private static final List<String> METHODS = List.of("get", "post", "put", "patch", "delete");
    private static final String[] FIELDS = Stream.concat(
                    METHODS.stream(),
                    Stream.of(
                            "await",
                            "sql",
                            "database",
                            "when",
                            "headers",
                            "body",
                            "otherBody",
                            "capture",
                            "copies",
                            "refund"))
            .toArray(String[]::new);

    private final List<String> receivers = new ArrayList<>();
    private final Set<String> databases;
    private final Variables variables;

    InstructionReader(List<String> services, boolean hasGateway, Set<String> databases, Variables variables) {
        receivers.addAll(services);
        receivers.addAll(hasGateway ? List.of(Address.GATEWAY) : List.of());
        this.databases = databases;
        this.variables = variables;
    }

    Flow flow(String name, Value value) {
        Fields flow = value.fields("expect", "with", "setup", "requests");
        Map<String, Object> values = flow.mapping("with", (any, own) -> {
            String text = Placeholders.check(own, List.of(), variables.values().keySet());
            return requireNonNullElse(own.plain(), text);
        });
        Set<String> known = new LinkedHashSet<>(List.of("amount", "ref"));
        known.addAll(values.keySet());
        List<Instruction> setup = instructions(flow.items("setup"), known);
        known.add("key");
        List<Instruction> requests = instructions(flow.get("requests").items(), known);
        Instruction.Request order = requests.stream()
                .filter(Instruction.Request.class::isInstance)
                .map(Instruction.Request.class::cast)
                .filter(request -> !request.address().service().equals(Address.GATEWAY) && carriesKey(request))
                .findFirst()
                .orElseThrow(() -> flow.get("requests")
                        .error("no request places the order: one must have ${key} in a header or its body"));
        return new Flow(name, standing(flow.get("expect")), values, setup, requests, order);
    }

    List<Instruction> operation(Value value) {
        List<Instruction> instructions = instructions(value.items(), new LinkedHashSet<>());
        if (instructions.stream().anyMatch(Instruction.Await.class::isInstance)) {
            throw value.error("an operation has no order to await");
        }
        return instructions;
    }

    private static boolean carriesKey(Instruction.Request request) {
        return Placeholders.in(request.headers().values() + " " + request.body())
                .contains("key");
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
        List<String> verbs = Stream.concat(METHODS.stream(), Stream.of("await", "sql"))
                .filter(fields.names()::contains)
                .toList();
        if (verbs.size() != 1) {
            throw item.error("expected exactly one of " + String.join(", ", METHODS) + ", await and sql");
        }
        return switch (verbs.get(0)) {
            case "await" ->
                new Instruction.Await(standing(item.fields("await", "when").get("await")));
            case "sql" -> {
                Query update = Query.read(item.fields("sql", "database", "when"), "sql", databases);
                update.requireParameters(known);
                yield new Instruction.Update(update);
            }
            default -> request(item, verbs.get(0), fields, known);
        };
    }

    private Instruction.Request request(Value item, String method, Fields fields, Set<String> known) {
        Stream.of(method, "headers", "body", "otherBody")
                .flatMap(name -> fields.find(name).stream())
                .flatMap(Value::scalars)
                .forEach(text ->
                        Placeholders.check(text, known, variables.values().keySet()));
        Map<String, JsonPath> captures = fields.mapping("capture", (any, path) -> jsonPath(path));
        known.addAll(captures.keySet());
        return new Instruction.Request(
                item.place(),
                method.toUpperCase(Locale.ROOT),
                Address.read(fields.get(method), receivers),
                fields.mapping("headers", (any, header) -> header.text()),
                fields.find("body").map(Value::plain).orElse(null),
                fields.find("otherBody").map(Value::plain).orElse(null),
                captures,
                fields.find("copies").map(copies -> copies.number(1, 50)).orElse(1),
                fields.find("refund").map(InstructionReader::refund).orElse(null));
    }

    private static Instruction.RefundDue refund(Value value) {
        Fields refund = value.fields("percent", "less");
        return new Instruction.RefundDue(
                refund.find("percent").map(percent -> percent.number(1, 100)).orElse(100),
                refund.find("less").map(fee -> fee.number(0, 1_999)).orElse(0));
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
