package dev.chargeonce.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/** Reads a reply as Jedis gives it: bytes, a number, a flag, null, or a list, whose items are entries if it is a map. */
public final class Replies {
    private static final String VALUE = "value";

    private Replies() {}

    static List<Map<String, String>> rows(@Nullable Object reply) {
        if (reply == null) {
            return List.of();
        }
        return reply instanceof List<?> items && !isMap(items)
                ? items.stream().map(Replies::row).toList()
                : List.of(row(reply));
    }

    private static Map<String, String> row(@Nullable Object item) {
        if (!(item instanceof List<?> cells) || cells.isEmpty()) {
            return Map.of(VALUE, text(item));
        }
        Map<String, String> row = new LinkedHashMap<>();
        if (isMap(cells)) {
            map(cells).forEach((name, value) -> row.put(name, text(value)));
        } else {
            cells.forEach(cell -> row.put(row.isEmpty() ? VALUE : VALUE + (row.size() + 1), text(cell)));
        }
        return row;
    }

    private static boolean isMap(List<?> items) {
        return !items.isEmpty() && items.get(0) instanceof Map.Entry;
    }

    public static List<?> list(@Nullable Object reply) {
        return reply instanceof List<?> items ? items : List.of();
    }

    public static Map<String, Object> map(@Nullable Object reply) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (Object item : list(reply)) {
            if (item instanceof Map.Entry<?, ?> entry) {
                map.put(text(entry.getKey()), entry.getValue());
            }
        }
        return map;
    }

    public static String text(@Nullable Object value) {
        if (value instanceof JedisDataException error) {
            throw error;
        }
        if (value instanceof byte[] bytes) {
            return new String(bytes, UTF_8);
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return text(entry.getKey()) + " " + text(entry.getValue());
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Replies::text).collect(joining(" "));
        }
        return value == null ? "" : value.toString();
    }
}
