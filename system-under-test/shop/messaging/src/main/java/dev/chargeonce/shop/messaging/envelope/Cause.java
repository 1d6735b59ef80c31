package dev.chargeonce.shop.messaging.envelope;

import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * The request or message that the current thread is working for. It is kept in the logging context, so that log lines
 * and outbox rows both name it.
 *
 * @param id a message's id, or a request's idempotency key
 * @param traceparent a W3C trace context
 */
public record Cause(String id, String traceparent) {
    private static final Pattern TRACEPARENT = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");
    private static final int TRACE_ID_END = 36;
    private static final int SPAN_ID_END = 52;

    /** A new span of the sender's trace, or of a new trace if the sender gave no valid one. */
    public static Cause of(String id, @Nullable String parent) {
        if (parent == null || !TRACEPARENT.matcher(parent).matches()) {
            return new Cause(id, "00-" + randomHex() + randomHex() + "-" + randomHex() + "-01");
        }
        return new Cause(id, parent.substring(0, TRACE_ID_END) + randomHex() + parent.substring(SPAN_ID_END));
    }

    public static Cause current() {
        String id = MDC.get("cause");
        return id == null ? of("unknown", null) : new Cause(id, MDC.get("traceparent"));
    }

    public void run(UUID sagaId, String step, Runnable work) {
        try (var saga = MDC.putCloseable("saga", sagaId.toString())) {
            call(step, () -> {
                work.run();
                return sagaId;
            });
        }
    }

    public <T> T call(String step, Supplier<T> work) {
        try (var cause = MDC.putCloseable("cause", id);
                var trace = MDC.putCloseable("traceparent", traceparent);
                var stepName = MDC.putCloseable("step", step)) {
            return work.get();
        }
    }

    private static String randomHex() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
