package dev.chargeonce.junit;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One fault, in the words of a scenario file: {@code Fault.of("kill-after").at("call charge").with("down", "2s")}. */
public final class Fault {
    private final Map<String, Object> fields;

    private Fault(Map<String, Object> fields) {
        this.fields = fields;
    }

    public static Fault of(String action) {
        return new Fault(Map.of("do", action));
    }

    public Fault at(String step) {
        return with("at", step);
    }

    /** The value is a text, number, boolean or {@link java.time.Duration}, or a list or map of those. */
    public Fault with(String option, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(fields);
        more.put(option, value);
        return new Fault(more);
    }

    @Override
    public String toString() {
        return yaml(fields);
    }

    static String yaml(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(field -> yaml(field.getKey()) + ": " + yaml(field.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return value instanceof List<?> list
                ? list.stream().map(Fault::yaml).collect(joining(", ", "[", "]"))
                : "'" + value.toString().replace("'", "''") + "'";
    }
}
