package dev.chargeonce.system;

import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.gateway.CustomerAction;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what a flow does as the customer, on the gateway's payment page. */
record VisitReader(List<String> receivers, Variables variables) {
    static final String VERB = "customer";

    /** What the browser hands to the provider. */
    private static final List<String> OF_THE_PAGE =
            List.of("payment", "method", "amount", "currency", "orderName", "successUrl", "failUrl");

    private static final String[] FIELDS = Stream.concat(
                    Stream.of(VERB, "when", "after", "expiresAfter", "returnsTo", "capture"), OF_THE_PAGE.stream())
            .toArray(String[]::new);

    static boolean reads(Value item) {
        return item.isMapping()
                && item.mapping((name, value) -> value).keySet().stream().anyMatch(VERB::equalsIgnoreCase);
    }

    /** Empty if its {@code when} leaves it out. What it captures is added to {@code known}. */
    Optional<Instruction> read(Value item, Set<String> known) {
        Fields fields = item.fields(FIELDS);
        if (!variables.allow(fields)) {
            return Optional.empty();
        }
        if (!receivers.contains(Address.GATEWAY)) {
            throw item.error("there is no payment page, as the file has no 'gateway'");
        }
        if (!known.contains("key")) {
            throw item.error("the customer acts only among the 'requests' of a flow");
        }
        CustomerAction action = fields.get(VERB).constant("action", EnumSet.allOf(CustomerAction.class));
        refuse(fields, action, action == CustomerAction.LEAVE ? "returnsTo" : "expiresAfter");
        Map<String, Object> body = new LinkedHashMap<>();
        for (String name : OF_THE_PAGE) {
            Optional<Value> given = name.equals("payment") ? Optional.of(fields.get(name)) : fields.find(name);
            given.ifPresent(value -> body.put(
                    name, Placeholders.check(value, known, variables.values().keySet())));
        }
        fields.find("method")
                .ifPresent(method -> body.put("method", method.oneOf("method", List.of("card", "transfer"))));
        Map<String, JsonPath> captures = fields.mapping("capture", (any, path) -> InstructionReader.jsonPath(path));
        known.addAll(captures.keySet());
        List<String> services =
                receivers.stream().filter(name -> !name.equals(Address.GATEWAY)).toList();
        return Optional.of(new Instruction.Visit(
                action == CustomerAction.LEAVE,
                Instruction.Request.of(
                                item.place(), "POST", new Address(Address.GATEWAY, action.path()), captures, Set.of())
                        .withBody(body),
                fields.find("after").map(Value::duration).orElse(Duration.ZERO),
                fields.find("expiresAfter").map(Value::duration).orElse(null),
                fields.find("returnsTo")
                        .map(service -> service.oneOf("service", services))
                        .orElse(null)));
    }

    private static void refuse(Fields fields, CustomerAction action, String name) {
        fields.find(name).ifPresent(given -> {
            throw given.error(action.word() + " takes no '" + name + "'");
        });
    }
}
