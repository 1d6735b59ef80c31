package dev.chargeonce.explore;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Trace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the order of a case did once its faults had fired.
 *
 * @param attempts how often it began a step of each name
 * @param trace its statements, and the steps that a server answered
 * @param signs its last status, and the errors that it met, each in a few words
 */
public record Sighting(Map<StepName, Integer> attempts, Trace trace, Set<String> signs) {
    /** The retries, and the steps and statements that its flow does not take at all, when nothing goes wrong. */
    List<Trace.Entry> stepsBeyond(Trace usual) {
        Set<StepName> seen = new HashSet<>();
        Set<StepName> usualStatements =
                usual.statements().stream().map(Trace.Entry::name).collect(toSet());
        return Stream.concat(
                        trace.steps().stream()
                                .filter(step -> attempts.getOrDefault(step.name(), 0) > usual.count(step.name())),
                        trace.statements().stream().filter(statement -> !usualStatements.contains(statement.name())))
                .filter(step -> seen.add(step.name()))
                .sorted(Comparator.comparing(step -> step.name().toString()))
                .toList();
    }
}
