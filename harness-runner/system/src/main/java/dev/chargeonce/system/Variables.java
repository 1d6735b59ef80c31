package dev.chargeonce.system;

import dev.chargeonce.history.Secrets;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Names;
import dev.chargeonce.input.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code vars} of a system file, with the values that this run gives them. */
final class Variables {
    private static final List<String> RESERVED = List.of("key", "amount", "ref", "port", "host", "instance");

    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<String, List<String>> choices = new HashMap<>();

    Variables(Path file, Fields top, Map<String, String> settings) {
        Map<String, Value> declared = top.mapping("vars", (name, value) -> value);
        declared.forEach(this::declare);
        settings.forEach((typed, value) -> {
            try {
                String name = Names.require("variable", typed, declared.keySet());
                values.put(name, choose(name, value));
            } catch (BadInput e) {
                String place = Names.find(typed, declared.keySet())
                        .map(declared::get)
                        .or(() -> top.find("vars"))
                        .map(Value::place)
                        .orElse(file.toString());
                throw new BadInput(
                        place + ": --set " + typed + "=" + (Secrets.mayBeOne(typed, value) ? "..." : value) + ": "
                                + e.getMessage(),
                        e);
            }
        });
    }

    private void declare(String name, Value value) {
        if (RESERVED.contains(name)) {
            throw value.error("'" + name + "' is a placeholder of the harness, and cannot be a variable");
        }
        if (value.isMapping()) {
            Fields variable = value.fields("default", "oneOf");
            variable.find("oneOf").ifPresent(valid -> choices.put(name, valid.texts()));
            values.put(name, variable.get("default").parsed(text -> choose(name, text)));
        } else {
            values.put(name, value.text());
        }
    }

    private String choose(String name, String value) {
        List<String> valid = choices.get(name);
        return valid == null ? value : Names.require(name, value, valid);
    }

    Map<String, String> values() {
        return values;
    }

    Map<String, String> safeToStore() {
        Map<String, String> safe = new LinkedHashMap<>(values);
        safe.entrySet()
                .removeIf(each ->
                        !choices.containsKey(each.getKey()) && Secrets.mayBeOne(each.getKey(), each.getValue()));
        return safe;
    }

    String fillIn(String text) {
        return Placeholders.fillSome(text, values);
    }

    /** Whether an item's {@code when}, if it has one, is true of this run. */
    boolean allow(Fields item) {
        return item.find("when").map(this::isTrue).orElse(true);
    }

    /** Of a list of conditions, any one will do. All are read, so that a mistake in one shows. */
    private boolean isTrue(Value when) {
        return when.items().stream()
                .map(condition -> !condition.mapping(this::hasValue).containsValue(false))
                .toList()
                .contains(true);
    }

    /** A single value, or that of a {@code {value, when}} whose condition is true. */
    Optional<Value> ifItApplies(Value value) {
        if (!value.isMapping()) {
            return Optional.of(value);
        }
        Fields conditional = value.fields("value", "when");
        return Optional.of(conditional.get("value")).filter(any -> allow(conditional));
    }

    /** The entries of a mapping, or of those in a list of mappings whose {@code when} is true. The last one wins. */
    Map<String, Value> entries(Value groups) {
        if (groups.isMapping()) {
            return groups.mapping((name, value) -> value);
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (Value group : groups.items()) {
            Map<String, Value> own = group.mapping((name, value) -> value);
            Value when = own.remove("when");
            if (when == null || isTrue(when)) {
                entries.putAll(own);
            }
        }
        return entries;
    }

    private boolean hasValue(String typed, Value wanted) {
        String name = wanted.parsed(any -> Names.require("variable", typed, values.keySet()));
        return wanted.parsed(text -> choose(name, text)).equals(values.get(name));
    }
}
