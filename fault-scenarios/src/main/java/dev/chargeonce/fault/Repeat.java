package dev.chargeonce.fault;

import java.util.List;
import java.util.Map;

/** The fault strikes the step and its retries until it has done so {@code times} times and {@code window} has passed. */
public record Repeat(int times, TimeSpan window, boolean pastTheOthers) {
    /** In a scenario file: it also goes on until the other orders of its round have ended. */
    public static final String PAST_THE_OTHERS = "past-the-others";

    public static final Repeat ONCE = new Repeat(1, TimeSpan.ZERO);
    public static final Repeat ALWAYS = new Repeat(Integer.MAX_VALUE, TimeSpan.ZERO);

    /** Common limits are three, five and ten tries. */
    private static final int MORE_THAN_USUAL_TRIES = 12;

    public Repeat(int times, TimeSpan window) {
        this(times, window, false);
    }

    /** For the other orders the fault is then for good. Its own may be retried for ever and still end. */
    public Repeat andPastTheOthers() {
        return new Repeat(times, window, true);
    }

    /** Outlasts a limit on retries that is a time. */
    public static Repeat forTheRetryBudget(SystemShape system) {
        return new Repeat(1, system.retryBudget());
    }

    /** Outlasts a limit on retries, whether that is a time or a count. */
    public static Repeat pastUsualLimits(SystemShape system) {
        return new Repeat(MORE_THAN_USUAL_TRIES, system.retryBudget());
    }

    public boolean goesOn(int struck, long sinceFirstMs) {
        return struck < times || sinceFirstMs < window.length().toMillis();
    }

    Map<String, Object> options() {
        if (pastTheOthers) {
            return Map.of("repeat", List.of(window.toString(), times, PAST_THE_OTHERS));
        }
        if (equals(ONCE) || equals(ALWAYS)) {
            return equals(ONCE) ? Map.of() : Map.of("repeat", "always");
        }
        if (window.equals(TimeSpan.ZERO)) {
            return Map.of("repeat", times);
        }
        return Map.of("repeat", times == 1 ? window.toString() : List.of(window.toString(), times));
    }
}
