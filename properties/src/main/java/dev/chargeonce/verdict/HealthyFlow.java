package dev.chargeonce.verdict;

import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The steps that the last two orders of a flow with no fault both took, in the order of the last. */
public record HealthyFlow(List<StepName> steps) {
    public static HealthyFlow of(History history, String flow) {
        List<List<StepName>> orders = history.stories().stream()
                .filter(story ->
                        story.opened().flow().equals(flow) && story.standing().isComplete())
                .filter(story ->
                        history.caseNamed(story.opened().caseName()).actions().isEmpty())
                .filter(story -> !story.isOfWorkload())
                .map(HealthyFlow::completedBy)
                .toList();
        // In the first rounds a step may have had another name.
        List<List<StepName>> latest = orders.subList(Math.max(0, orders.size() - 2), orders.size());
        List<StepName> common = new ArrayList<>();
        for (StepName step : orders.isEmpty() ? List.<StepName>of() : orders.get(orders.size() - 1)) {
            int earlier = Collections.frequency(common, step);
            if (latest.stream().allMatch(order -> Collections.frequency(order, step) > earlier)) {
                common.add(step);
            }
        }
        return new HealthyFlow(common);
    }

    /** An order that went wrong with no fault has no healthy one to be compared with. */
    public static HealthyFlow eachStepOnce(Story story) {
        return new HealthyFlow(completedBy(story).stream().distinct().toList());
    }

    public static List<StepName> completedBy(Story story) {
        return story.steps().stream()
                .filter(HealthyFlow::isCompleted)
                .map(Step::name)
                .toList();
    }

    /** To decline a card is to act; to fail a commit is not. */
    public static boolean isCompleted(Step step) {
        return step.result() == StepResult.DONE
                || (step.result() == StepResult.FAILED && step.name().kind().isHttp());
    }

    /** The steps of {@code all} that are left once each of {@code others} has cancelled the first of its name. */
    public static List<StepName> less(List<StepName> all, List<StepName> others) {
        List<StepName> left = new ArrayList<>(all);
        others.forEach(left::remove);
        return left;
    }

    /** The last record that the step's service is given before it. */
    Optional<StepName> deliveryBefore(StepName step) {
        return steps.stream()
                .takeWhile(earlier -> !earlier.equals(step))
                .filter(earlier ->
                        earlier.kind() == StepKind.DELIVER && earlier.service().equals(step.service()))
                .reduce((earlier, later) -> later);
    }
}
