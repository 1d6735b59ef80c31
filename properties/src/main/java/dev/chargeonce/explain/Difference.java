package dev.chargeonce.explain;

import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.Writes;
import dev.chargeonce.verdict.HealthyFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where an order's steps part from those of a good order of its flow. */
final class Difference {
    private static final int MOST_STEPS = 3;

    private Difference() {}

    /** Missing if there is no good order to compare it with. */
    static Optional<String> of(Evidence order) {
        boolean hadNoFault = order.history
                .caseNamed(order.story.opened().caseName())
                .actions()
                .isEmpty();
        if (hadNoFault || order.healthy.steps().isEmpty()) {
            return Optional.empty();
        }
        List<StepName> usual = work(order.healthy.steps());
        List<StepName> own = work(HealthyFlow.completedBy(order.story));
        List<String> parts = new ArrayList<>();
        inWords(HealthyFlow.less(usual, own)).ifPresent(steps -> parts.add("lacks " + steps));
        inWords(HealthyFlow.less(own, usual)).ifPresent(steps -> parts.add("also has " + steps));
        return Optional.of(
                parts.isEmpty()
                        ? "It took the same steps as a good order."
                        : "Beside a good order, it " + String.join(". It ", parts) + ".");
    }

    /** A poller's claims and a consumer's offsets come and go with the timing. */
    private static List<StepName> work(List<StepName> steps) {
        return steps.stream()
                .filter(step -> step.kind() != StepKind.OFFSET_COMMIT)
                .filter(step -> step.kind() != StepKind.COMMIT
                        || Writes.parse(step.subject()).tendedTable().isEmpty())
                .toList();
    }

    private static Optional<String> inWords(List<StepName> steps) {
        List<StepName> distinct = steps.stream().distinct().toList();
        List<String> shown = new ArrayList<>(distinct.stream()
                .limit(MOST_STEPS)
                .map(step -> "'" + step + "'")
                .toList());
        if (distinct.size() > MOST_STEPS) {
            shown.add((distinct.size() - MOST_STEPS) + " more");
        }
        return Optional.of(Words.list(shown)).filter(any -> !shown.isEmpty());
    }
}
