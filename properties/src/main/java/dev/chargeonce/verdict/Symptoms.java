package dev.chargeonce.verdict;

import dev.chargeonce.properties.Violation;
import java.util.Set;
import java.util.regex.Pattern;

/** What a violation looks like, whatever led to it. Nights are compared by this. */
public final class Symptoms {
    private static final Pattern PARTICULARS =
            Pattern.compile("(?s:\\{.*\\})|\\(.*?\\)|[\\w,-]*\\d[\\w,-]*|\\btwice\\b|\\btimes\\b|[ +]");

    /** Which outbox or topic shows these first is a matter of luck. */
    private static final Set<String> ALIKE_IN_EVERY_PLACE = Set.of("no-lost-event", "no-ghost-event", "in-order");

    private Symptoms() {}

    /** The claim without its ids, amounts, counts, rows, outboxes and topics. */
    public static String of(Violation violation) {
        if (ALIKE_IN_EVERY_PLACE.contains(violation.property())) {
            return violation.property();
        }
        return violation.property() + ":"
                + PARTICULARS
                        .matcher(violation.claim().replaceAll("k-[0-9a-f]{10}", ""))
                        .replaceAll("");
    }
}
