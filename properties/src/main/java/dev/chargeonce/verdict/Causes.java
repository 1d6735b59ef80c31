package dev.chargeonce.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.properties.Violation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Groups violations that have one cause. One mistake breaks many keys in the same way, and one key in several ways, so
 * violations belong together if they share a key or a symptom, directly or through others.
 */
public final class Causes {
    private static final Pattern PARTICULARS =
            Pattern.compile("(?s:\\{.*\\})|\\(.*?\\)|[\\w,-]*\\d[\\w,-]*|\\btwice\\b|\\btimes\\b|[ +]");

    /** Services tend to share their relay, so its mistake shows in every outbox and topic, and most readily in one. */
    private static final Set<String> ALIKE_IN_EVERY_PLACE = Set.of("no-lost-event", "no-ghost-event", "in-order");

    private Causes() {}

    /** The claim without its ids, amounts, counts, rows, outboxes and topics. */
    public static String symptomOf(Violation violation) {
        if (ALIKE_IN_EVERY_PLACE.contains(violation.property())) {
            return violation.property();
        }
        return violation.property() + ":"
                + PARTICULARS.matcher(withoutKey(violation)).replaceAll("");
    }

    private static String withoutKey(Violation violation) {
        return violation.claim().replaceAll("k-[0-9a-f]{10}", "");
    }

    /** The groups, and the violations in each, keep the order in which they were given. */
    public static List<List<Violation>> group(List<Violation> violations) {
        return group(violations, any -> Optional.empty());
    }

    /** {@code soleCase} gives the case that showed a violation while it ran alone, and so caused all that it showed. */
    public static List<List<Violation>> group(List<Violation> violations, Function<Violation, Optional<?>> soleCase) {
        Map<Object, Object> parents = new HashMap<>();
        for (Violation violation : violations) {
            soleCase.apply(violation)
                    .ifPresent(shown -> parents.put(root(parents, shown), root(parents, symptomOf(violation))));
            if (violation.key() != null) {
                parents.put(root(parents, violation.key()), root(parents, symptomOf(violation)));
            }
        }
        return List.copyOf(violations.stream()
                .collect(groupingBy(violation -> root(parents, symptomOf(violation)), LinkedHashMap::new, toList()))
                .values());
    }

    private static Object root(Map<Object, Object> parents, Object member) {
        Object parent = parents.getOrDefault(member, member);
        return parent.equals(member) ? member : root(parents, parent);
    }
}
