package dev.chargeonce.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of one idempotency key. Amounts are in the currency's minor unit, or {@link #NOT_WHOLE}.
 *
 * @param steps in the order in which they began, each as {@code trace} names it
 */
public record Order(
        String key,
        String caseName,
        String flow,
        Standing standing,
        long amount,
        List<Long> charges,
        List<Long> refunds,
        List<String> steps) {
    /** Stands for an amount that has a part of a minor unit, such as 12.305 USD. Rounded, it could pass for a right one. */
    public static final long NOT_WHOLE = -1;

    public enum Standing {
        NONE,
        OPEN,
        PARKED,
        UNDONE,
        PAID
    }

    static Order parse(String line) {
        List<String> fields = Stream.of(line.split(" ", -1))
                .map(field -> URLDecoder.decode(field, UTF_8))
                .toList();
        return new Order(
                fields.get(0),
                fields.get(1),
                fields.get(2),
                Standing.valueOf(fields.get(3)),
                amount(fields.get(4)),
                amounts(fields.get(5)),
                amounts(fields.get(6)),
                fields.get(7).lines().toList());
    }

    private static List<Long> amounts(String text) {
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split(",", -1)).map(Order::amount).toList();
    }

    private static long amount(String text) {
        return text.contains(".") ? NOT_WHOLE : Long.parseLong(text);
    }
}
