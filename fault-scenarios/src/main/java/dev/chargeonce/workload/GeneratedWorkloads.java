package dev.chargeonce.workload;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FlowOffer;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.Delay;
import dev.chargeonce.fault.kind.Duplicate;
import dev.chargeonce.fault.kind.Overlap;
import dev.chargeonce.fault.kind.Pause;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.SeededRandom;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.Operation;
import dev.chargeonce.scenario.Operation.Verb;
import dev.chargeonce.scenario.Operations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Shrinkable;

/** An endless supply of cases that are whole workloads, with faults among them. The seed fixes them all. */
public final class GeneratedWorkloads {
    public static final String SCENARIO = "workload";

    private record Strike(Fault fault, Trace.Entry step) {}

    private final SystemShape system;
    private final List<Trace> traces;
    private final Function<String, List<Fault>> faultsOfFlow;
    private final int mostFaults;
    private final SeededRandom random;
    private final WorkloadArbitrary arbitrary;
    private final Map<String, List<Strike>> strikesOfFlow = new HashMap<>();
    private int drawn;

    /**
     * Draws from the flows that {@code traces} has.
     *
     * @param faultsOfFlow the single faults that may strike an order of a flow, in the same order in every run
     * @param mostFaults a case has from none to so many
     */
    public GeneratedWorkloads(
            long seed,
            SystemShape system,
            List<Trace> traces,
            Function<String, List<Fault>> faultsOfFlow,
            int mostFaults) {
        this.system = system;
        this.traces = traces.stream().filter(trace -> !trace.isOfReversedRace()).toList();
        this.faultsOfFlow = faultsOfFlow;
        this.mostFaults = mostFaults;
        this.random = new SeededRandom(seed, "generated " + SCENARIO);
        this.arbitrary = new WorkloadArbitrary(
                system, this.traces.stream().map(Trace::flow).toList());
    }

    /** Its name is unique, and its list of faults may be empty. */
    public Case next() {
        // One operation is a flow like any other. Only a shrunk workload may be so small.
        Operations workload;
        do {
            Shrinkable<Operations> shrinkable = random.drawShrinkable(arbitrary::workloads);
            workload = SeededRandom.inSession(() -> shrinkingAs(shrinkable));
        } while (workload.all().size() < 2);
        String detail = " (" + ++drawn + ")";
        List<Operation.Place> targets = targetsIn(workload);
        int count = random.between(0, mostFaults);
        if (targets.isEmpty() || count == 0) {
            return Case.of(SCENARIO, workload.flows().get(0), List.of(), detail, StepPath.NONE)
                    .doing(workload);
        }
        Operation.Place target = random.pick(targets);
        List<Strike> strikes = someStrikesAt(target, count);
        List<Fault> faults = new ArrayList<>();
        strikes.forEach(
                strike -> faults.add(faults.isEmpty() ? strike.fault : strike.fault.when(Fault.Moment.AFTERWARDS)));
        StepPath path = strikes.isEmpty()
                ? StepPath.NONE
                : StepPath.to(strikes.get(0).step, traceOf(target.flow()), system.outboxTables());
        return Case.of(SCENARIO, target.flow(), faults, detail, path).doing(workload);
    }

    private static Operations shrinkingAs(Shrinkable<Operations> drawn) {
        return new Operations(
                drawn.value().turns(),
                () ->
                        SeededRandom.inSession(() -> drawn.shrink()
                                        .map(GeneratedWorkloads::shrinkingAs)
                                        .toList())
                                .stream());
    }

    /** Faults strike the first order of a flow, which must send all that the flow does to take the flow's steps. */
    private List<Operation.Place> targetsIn(Operations workload) {
        return workload.flows().stream()
                .flatMap(flow -> workload.orders().stream()
                        .filter(order -> order.flow().equals(flow))
                        .limit(1))
                .filter(order -> {
                    FlowOffer offer = system.offerOf(order.flow());
                    return (!isOwn(offer.cancel()) || FairTurns.has(workload.all(), Verb.CANCEL, order.order()))
                            && (!isOwn(offer.refund()) || FairTurns.has(workload.all(), Verb.REFUND, order.order()));
                })
                .toList();
    }

    private static boolean isOwn(Optional<FlowOffer.FollowUp> followUp) {
        return followUp.filter(FlowOffer.FollowUp::isOwn).isPresent();
    }

    /** At different steps, in the order of the steps. */
    private List<Strike> someStrikesAt(Operation.Place target, int count) {
        List<Strike> choices = strikesOfFlow.computeIfAbsent(target.flow(), this::strikesAt).stream()
                .filter(strike -> count == 1 || canFollowAnother(strike.fault))
                .filter(strike -> target.setUp() == Operation.SetUp.OWN || !sendsACopyUnseen(strike))
                .toList();
        if (choices.isEmpty()) {
            return List.of();
        }
        List<Strike> chosen = new ArrayList<>();
        for (Strike strike : random.draw(() -> Arbitraries.of(choices).list().ofSize(count))) {
            if (chosen.stream().noneMatch(other -> other.step.equals(strike.step))) {
                chosen.add(strike);
            }
        }
        chosen.sort(
                Comparator.comparingInt(strike -> traceOf(target.flow()).steps().indexOf(strike.step)));
        return chosen;
    }

    /** A workload has its own repeats and races, and no operator to take up an order that is parked. */
    private List<Strike> strikesAt(String flow) {
        List<Strike> strikes = new ArrayList<>();
        for (Fault fault : faultsOfFlow.apply(flow)) {
            StepPattern at = fault.at();
            if (at != null
                    && !(fault.action() instanceof Overlap)
                    && !fault.action().isPermanent()
                    && !fault.repeat().equals(Repeat.ALWAYS)) {
                traceOf(flow).steps().stream()
                        .filter(step -> at.matches(step.name(), step.occurrence(), system.outboxTables()))
                        .findFirst()
                        .ifPresent(step -> strikes.add(new Strike(fault, step)));
            }
        }
        return strikes;
    }

    private static boolean canFollowAnother(Fault fault) {
        return fault.moment() == Fault.Moment.STEP
                && fault.kind().reach() != Reach.STACK
                && !(fault.action() instanceof Pause);
    }

    /** One copy may find the stock gone and the other find it back, and the client would hear only of the refusal. */
    private static boolean sendsACopyUnseen(Strike strike) {
        return strike.step.name().kind() == StepKind.SERVE
                && (strike.fault.action() instanceof Duplicate
                        || strike.fault.action() instanceof Pause
                        || strike.fault.kind().equals(Delay.REQUEST));
    }

    private Trace traceOf(String flow) {
        return traces.stream()
                .filter(trace -> trace.flow().equals(flow))
                .findFirst()
                .orElseThrow();
    }
}
