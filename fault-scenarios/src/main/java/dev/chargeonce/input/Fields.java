package dev.chargeonce.input;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** A mapping with a fixed set of names, in any letter case. */
public final class Fields {
    private final Value mapping;
    private final Map<String, Value> values = new LinkedHashMap<>();

    Fields(Value mapping, List<String> valid) {
        this.mapping = mapping;
        for (Value.Entry entry : mapping.entries().values()) {
            String name = entry.name().oneOf("field", valid);
            if (values.put(name, entry.value()) != null) {
                throw entry.name().error("'" + name + "' is given twice");
            }
        }
    }

    public Set<String> names() {
        return values.keySet();
    }

    public Value get(String name) {
        return find(name).orElseThrow(() -> mapping.error("'" + name + "' is missing"));
    }

    /** Which of these names it has. */
    public String onlyOneOf(List<String> choices) {
        List<String> given = choices.stream().filter(values::containsKey).toList();
        if (given.size() != 1) {
            throw mapping.error("expected exactly one of " + String.join(", ", choices));
        }
        return given.get(0);
    }

    public Optional<Value> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public Optional<String> text(String name) {
        return find(name).map(Value::text);
    }

    public boolean flag(String name, boolean otherwise) {
        return find(name).map(Value::flag).orElse(otherwise);
    }

    public List<Value> items(String name) {
        return find(name).map(Value::items).orElse(List.of());
    }

    public List<String> texts(String name) {
        return find(name).map(Value::texts).orElse(List.of());
    }

    public <T> Map<String, T> mapping(String name, BiFunction<String, Value, T> reader) {
        return find(name).map(value -> value.mapping(reader)).orElse(Map.of());
    }
}
