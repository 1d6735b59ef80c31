package dev.chargeonce.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.kind.Overlap;
import dev.chargeonce.scenario.Scenario;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a scenario's general terms into cases at the steps that this system really takes. */
public final class Planner {

    private record Target(Trace trace, Trace.Entry step) {
        String flow() {
            return trace.flow();
        }
    }

    private final List<Trace> traces;
    private final Set<String> outboxTables;
    private final long seed;

    public Planner(List<Trace> traces, Set<String> outboxTables, long seed) {
        this.traces = traces;
        this.outboxTables = outboxTables;
        this.seed = seed;
    }

    /**
     * The cases of every part that applies. A part whose step no flow takes still gets a case, which cannot fire: to
     * leave it out would pass a scenario that was never run.
     */
    public List<Case> cases(Scenario scenario) {
        SeededRandom random = new SeededRandom(seed, scenario.name());
        Map<String, Case> cases = new LinkedHashMap<>();
        for (Scenario.Part part : scenario.parts()) {
            if (part.lacking().isEmpty() && !isForOtherRaces(part, scenario)) {
                for (Case planned : casesOf(scenario.name(), part, random)) {
                    String name = planned.name();
                    for (int copy = 2; cases.containsKey(name); copy++) {
                        name = planned.name() + " (" + copy + ")";
                    }
                    cases.put(
                            name,
                            planned.named(name)
                                    .among(part.bystanders(), part.permanent())
                                    .doing(part.workload()));
                }
            }
        }
        return List.copyOf(cases.values());
    }

    /** A race may lead to no call, say, and is then tried at the other kinds of step that the scenario names. */
    private boolean isForOtherRaces(Scenario.Part part, Scenario scenario) {
        return overlaps(part)
                && anchorOf(part)
                        .filter(anchor -> anchor.equals(StepPattern.any(anchor.sort()))
                                && targets(part, anchor).isEmpty())
                        .isPresent()
                && whyNoStep(scenario).isEmpty();
    }

    private static boolean overlaps(Scenario.Part part) {
        return part.faults().stream().anyMatch(fault -> fault.action() instanceof Overlap);
    }

    /** Says so if no part of the scenario has a step that some flow takes. */
    public Optional<String> whyNoStep(Scenario scenario) {
        List<Scenario.Part> parts = scenario.parts().stream()
                .filter(part -> part.lacking().isEmpty())
                .toList();
        boolean anyStep = parts.stream()
                .anyMatch(part -> anchorOf(part)
                        .map(anchor -> !targets(part, anchor).isEmpty())
                        .orElse(true));
        return anyStep
                ? Optional.empty()
                : parts.stream()
                        .findFirst()
                        .flatMap(Planner::anchorOf)
                        .map(anchor -> "no flow has a step '" + anchor + "'"
                                + (isTaken(anchor) ? " that such a fault can strike" : ""));
    }

    /** The same scenario, in which a part does not apply if no flow takes its step. */
    public Scenario keptToTheStepsThereAre(Scenario scenario) {
        return new Scenario(
                scenario.name(),
                scenario.about(),
                scenario.slow(),
                scenario.parts().stream()
                        .map(part -> anchorOf(part)
                                .filter(anchor -> part.lacking().isEmpty()
                                        && !overlaps(part)
                                        && targets(part, anchor).isEmpty())
                                .map(anchor -> part.lacking("step '" + anchor + "' that such a fault can strike"))
                                .orElse(part))
                        .toList());
    }

    private boolean isTaken(StepPattern pattern) {
        return traces.stream()
                .flatMap(Trace::stepsAndStatements)
                .anyMatch(step -> pattern.matches(step.name(), step.occurrence(), outboxTables));
    }

    private static Optional<StepPattern> anchorOf(Scenario.Part part) {
        return part.faults().stream()
                // A fault at a time strikes its service whether or not a flow takes its step.
                .filter(fault -> fault.after().length().isZero())
                .flatMap(fault -> Stream.ofNullable(fault.at()))
                .findFirst();
    }

    private List<Trace> flowsOf(Scenario.Part part) {

        return traces.stream()
                .filter(trace -> part.flows().isEmpty()
                        ? overlaps(part) || !trace.isOfReversedRace()
                        : part.flows().contains(trace.flow()))
                .toList();
    }

    private List<Target> targets(Scenario.Part part, StepPattern anchor) {
        return matching(part, anchor)
                .filter(target ->
                        faultsAt(anchor, part).allMatch(fault -> fault.canStrikeStepWith(target.step.traits())))
                .toList();
    }

    /** Names the cases that cannot be aimed, as only the replies to their steps name an order. */
    public List<String> tooEarly(Scenario scenario) {
        return scenario.parts().stream()
                .filter(part -> part.lacking().isEmpty())
                .flatMap(part -> anchorOf(part).stream()
                        .flatMap(anchor -> matching(part, anchor)
                                .flatMap(target -> faultsAt(anchor, part)
                                        .filter(fault -> fault.comesTooEarlyFor(target.step.traits()))
                                        .map(fault ->
                                                scenario.name() + ": " + fault.kind() + " at " + target.step.label()))))
                .distinct()
                .toList();
    }

    private Stream<Target> matching(Scenario.Part part, StepPattern anchor) {
        return flowsOf(part).stream()
                .flatMap(trace -> trace.stepsAndStatements().map(step -> new Target(trace, step)))
                .filter(target -> anchor.matches(target.step.name(), target.step.occurrence(), outboxTables));
    }

    private static Stream<Fault> faultsAt(StepPattern anchor, Scenario.Part part) {
        return part.faults().stream().filter(fault -> anchor.equals(fault.at()));
    }

    private List<Case> casesOf(String scenario, Scenario.Part part, SeededRandom random) {
        List<Trace> flows = flowsOf(part);
        Optional<StepPattern> anchor = anchorOf(part);
        if (anchor.isEmpty()) {
            List<Trace> chosen = part.each() == Scenario.Each.SCENARIO ? flows.subList(0, 1) : flows;
            return chosen.stream()
                    .map(trace -> Case.of(scenario, trace.flow(), part.faults(), "", StepPath.NONE))
                    .toList();
        }
        List<Target> targets = targets(part, anchor.get());
        if (targets.isEmpty()) {
            return List.of(Case.of(
                    scenario,
                    flows.get(0).flow(),
                    part.faults(),
                    // A workload's cancel or refund may lead to steps that the flow does not have.
                    " at " + anchor.get() + (part.workload().isEmpty() ? ", a step that no flow takes" : ""),
                    StepPath.NONE));
        }
        return choose(targets, part.each(), random).stream()
                .map(target -> Case.of(
                        scenario,
                        target.flow(),
                        pin(part.faults(), anchor.get(), target.step),
                        " at " + target.step.label(),
                        path(targets, target)))
                .toList();
    }

    /** The quickest that any flow reached this step. The others were only waiting for a core. */
    private StepPath path(List<Target> targets, Target chosen) {
        long leadMs = targets.stream()
                .filter(target -> target.step.label().equals(chosen.step.label()))
                .mapToLong(target -> target.step.afterMs())
                .min()
                .orElseThrow();
        return StepPath.to(chosen.step, chosen.trace, outboxTables).withLead(leadMs);
    }

    // Sorted by name before any draw, as the order of a trace is the scheduler's and not the seed's.
    private List<Target> choose(List<Target> targets, Scenario.Each each, SeededRandom random) {
        Function<Target, String> group = target -> switch (each) {
            case STEP_AND_FLOW -> target.flow() + " " + target.step.label();
            case STEP -> target.step.label();
            case FLOW -> target.flow();
            case SERVICE -> target.step.name().service();
            case SCENARIO -> "";
        };
        Comparator<Target> byName = Comparator.comparing(Target::flow).thenComparing(target -> target.step.label());
        return targets.stream().collect(groupingBy(group, TreeMap::new, toList())).values().stream()
                .map(choices ->
                        each == Scenario.Each.FLOW || (each == Scenario.Each.STEP && isInFirstFlow(choices.get(0)))
                                ? choices.get(0)
                                : random.pick(choices.stream().sorted(byName).toList()))
                .toList();
    }

    /** One name can stand for different messages in different flows, and the main flow's must never be left to chance. */
    private boolean isInFirstFlow(Target target) {
        return target.flow().equals(traces.get(0).flow());
    }

    /** Faults that share the first one's pattern share its step. The others stay general, within its service. */
    private static List<Fault> pin(List<Fault> faults, StepPattern anchor, Trace.Entry step) {
        return faults.stream()
                .map(fault -> {
                    StepPattern at = fault.at();
                    if (at == null) {
                        return fault;
                    }
                    return fault.pinnedTo(
                            at.equals(anchor) && fault.moment() != Fault.Moment.AFTERWARDS
                                    ? StepPattern.exactly(step.name(), step.occurrence())
                                    : at.orInService(step.name().service()));
                })
                .toList();
    }
}
