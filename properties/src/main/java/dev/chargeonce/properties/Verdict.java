package dev.chargeonce.properties;

import java.util.List;

/** What a property makes of a history. */
public sealed interface Verdict {

    /** {@code checked} counts the keys, events or queries that are the evidence. */
    record Held(int checked, String unit) implements Verdict {}

    record Violated(List<Violation> violations) implements Verdict {}

    /** Violated, but only in ways that the system file lists as known. */
    record Known(int violations) implements Verdict {}

    record Inconclusive(String reason) implements Verdict {}

    /** The run shows that the system gives it nothing to judge. */
    record NotChecked(String reason) implements Verdict {}

    /** Held needs evidence: with nothing checked, no violation means nothing. */
    static Verdict of(List<Violation> violations, int checked, String unit) {
        if (!violations.isEmpty()) {
            return new Violated(violations);
        }
        return checked == 0 ? new Inconclusive("there were no " + unit + " to check") : new Held(checked, unit);
    }
}
