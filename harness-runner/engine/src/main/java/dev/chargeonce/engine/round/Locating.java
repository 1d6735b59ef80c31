package dev.chargeonce.engine.round;

import static java.util.stream.Collectors.toMap;

import dev.chargeonce.plan.Case;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judgement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plays a case of each new finding once more, alone and with its call sites recorded, which no other round pays for. */
public final class Locating {
    private static final int MOST_FINDINGS = 3;

    private Locating() {}

    public static void findingsOf(List<Case> cases, Judgement soFar, Stacks stacks, Round.Pace pace) {
        Map<String, Case> byName = cases.stream().collect(toMap(Case::name, each -> each, (first, any) -> first));
        List<Violation> violations = soFar.cases().stream()
                .filter(each -> byName.containsKey(each.planned().name()))
                .flatMap(each -> each.violations().stream())
                .toList();
        if (violations.isEmpty() || !stacks.isWorthLocating()) {
            return;
        }
        Causes causes = soFar.causes();
        List<Case> chosen = causes.group(violations).stream()
                .flatMap(finding -> finding.stream()
                        .sorted(Comparator.comparing(each -> !causes.isFromOwnFault(each)))
                        .flatMap(each -> Stream.ofNullable(byName.get(causes.ownCase(each))))
                        .limit(1))
                .distinct()
                // An order that gets stuck costs the whole bound again, and often a fresh stack.
                .limit(stacks.needsRestart() ? 1 : MOST_FINDINGS)
                .toList();
        chosen.forEach(planned -> stacks.playLocated(List.of(planned), pace, "finding the lines of code"));
    }
}
