package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What the planners know of a system: its file, and the steps of its fault-free flows. */
public final class SystemSteps {

    private final SystemShape shape;
    private final Abilities abilities;
    private final List<Trace> traces;
    private final List<Trace> withReversedRaces;
    private final List<Trace.Entry> withKeyOnlyInReply;
    private final List<FlowStep> steps = new ArrayList<>();

    public SystemSteps(SystemShape shape, List<Trace> traces) {
        this(shape, traces, Abilities.NONE);
    }

    public SystemSteps(SystemShape shape, List<Trace> traces, Abilities abilities) {
        this.shape = shape;
        this.abilities = abilities;
        this.traces = traces.stream().filter(trace -> !trace.isOfReversedRace()).toList();
        this.withReversedRaces = traces;
        this.withKeyOnlyInReply = traces.stream()
                .flatMap(trace -> trace.steps().stream())
                .filter(step -> step.is(StepTrait.KEY_ONLY_IN_REPLY))
                .toList();
        this.traces.forEach(trace -> steps.addAll(stepsOf(trace)));
        // The order of a trace is the scheduler's, and a seed must fix the plan.
        steps.sort(Comparator.comparing((FlowStep step) -> traces.indexOf(step.trace()))
                .thenComparing(step -> step.entry().label()));
    }

    private static int distance(Trace.Entry step, Trace trace) {
        int index = trace.stepsBefore(step).size();
        return IntStream.range(0, trace.steps().size())
                .filter(other -> trace.steps().get(other).name().involvesGateway())
                .map(call -> Math.abs(call - index))
                .min()
                .orElse(index);
    }

    SystemShape shape() {
        return shape;
    }

    List<Trace> traces() {
        return traces;
    }

    List<FlowStep> all() {
        return steps;
    }

    /** Each step in the first flow that takes it, and each call and webhook in every flow. */
    List<FlowStep> distinct() {
        return firstOfEach(
                steps,
                step -> step.entry().label()
                        + (step.entry().name().involvesGateway() ? step.trace().flow() : ""));
    }

    /** Each SQL statement, in the first flow that runs it. */
    List<FlowStep> statements() {
        return firstOfEach(
                traces.stream()
                        .flatMap(trace -> trace.statements().stream()
                                .sorted(Comparator.comparing(Trace.Entry::label))
                                .map(statement -> stepOf(statement, trace)))
                        .toList(),
                statement -> statement.entry().label());
    }

    /** Those that each service was seen to use. */
    SortedMap<String, SortedSet<String>> tables() {
        SortedMap<String, SortedSet<String>> tables = new TreeMap<>();
        traces.forEach(trace -> trace.tables()
                .forEach((service, used) ->
                        tables.computeIfAbsent(service, any -> new TreeSet<>()).addAll(used)));
        return tables;
    }

    /** One step of each kind in each service. */
    List<FlowStep> oneOfEachKind() {
        return firstOfEach(steps, step -> step.service() + " " + step.kindOfStep());
    }

    /** For each service, a step of this sort in the first flow that has one: a request, if it gets any. */
    List<FlowStep> firstOfEachService(Predicate<FlowStep> sort) {
        return firstOfEach(
                steps.stream()
                        .filter(sort)
                        .sorted(Comparator.comparing((FlowStep step) -> traces.indexOf(step.trace()))
                                .thenComparing(step -> step.kind() != StepKind.SERVE))
                        .toList(),
                FlowStep::service);
    }

    private static List<FlowStep> firstOfEach(List<FlowStep> some, Function<FlowStep, String> group) {
        Set<String> seen = new HashSet<>();
        return some.stream().filter(step -> seen.add(group.apply(step))).toList();
    }

    /** If the step acts on the outside, the roles of the stores in which its service could record that. */
    List<ServerRole> storesToRecord(FlowStep step) {
        if (step.kind() != StepKind.CALL && step.kind() != StepKind.PRODUCE) {
            return List.of();
        }
        return steps.stream()
                .filter(other ->
                        other.service().equals(step.service()) && !other.kind().isAtBroker())
                .flatMap(other -> ServerRole.at(other.kind()).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** A request that belongs to no order until it is answered cannot be struck for one. */
    boolean canBeAimed(Fault fault) {
        StepPattern at = fault.at();
        return at == null
                || withKeyOnlyInReply.stream()
                        .noneMatch(step -> at.matches(step.name(), step.occurrence(), shape.outboxTables())
                                && fault.comesTooEarlyFor(step.traits()));
    }

    /** As long an outage as the clock allows. */
    TimeSpan hours() {
        return shape.timer(abilities.skipsTime() ? TimeSpan.HOURS : "longOutage");
    }

    public Abilities abilities() {
        return abilities;
    }

    public boolean isMain(String flow) {
        return traces.get(0).flow().equals(flow);
    }

    /** In the order in which the flow took them. */
    List<FlowStep> stepsOf(Trace trace) {
        return trace.steps().stream().map(step -> stepOf(step, trace)).toList();
    }

    private FlowStep stepOf(Trace.Entry step, Trace trace) {
        return new FlowStep(
                trace,
                step,
                StepPath.to(step, trace, shape.outboxTables()),
                distance(step, trace),
                FlowStep.kindOf(step.name(), shape.outboxTables()));
    }

    /** The steps that the first request of a race led to, whichever of the two went first. */
    List<FlowStep> raced() {
        return withReversedRaces.stream()
                .flatMap(trace -> stepsOf(trace).stream()
                        .filter(step -> step.entry().is(StepTrait.RACED))
                        .sorted(Comparator.comparing(step -> step.entry().label())))
                .toList();
    }

    public Trace traceOf(String flow) {
        return withReversedRaces.stream()
                .filter(trace -> trace.flow().equals(flow))
                .findFirst()
                .orElseThrow();
    }

    boolean is(StepPattern.Sort sort, StepName step) {
        return sort.includes(step, shape.outboxTables());
    }
}
