package dev.chargeonce.explore;

import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Trace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the order of a case did once its faults had fired.
 *
 * @param attempts how often it began a step of each name
 * @param steps those that a server answered
 * @param signs its last status, and the errors that it met, each in a few words
 */
public record Sighting(Map<StepName, Integer> attempts, List<Trace.Entry> steps, Set<String> signs) {
    /** The retries, and the steps that its flow does not take at all, when nothing goes wrong. */
    List<Trace.Entry> stepsBeyond(Trace usual) {
        Set<StepName> seen = new HashSet<>();
        return steps.stream()
                .filter(step -> attempts.getOrDefault(step.name(), 0) > usual.count(step.name()))
                .filter(step -> seen.add(step.name()))
                .sorted(Comparator.comparing(step -> step.name().toString()))
                .toList();
    }
}
