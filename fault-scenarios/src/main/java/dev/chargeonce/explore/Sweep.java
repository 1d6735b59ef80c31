package dev.chargeonce.explore;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.OtherBody;
import dev.chargeonce.fault.kind.Overlap;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.fault.kind.Twin;
import dev.chargeonce.history.Cell;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.CodeLocation;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Depth 1: every action at every step of every flow, once and as a lasting outage, and the client's own faults. */
final class Sweep {
    static final String SCENARIO = "depth-1";

    /** The lasting form waits for the single one, which shows whether the step is ever tried again. */
    record Attempt(FlowStep step, SweptKind swept, Case once, Optional<Case> lasting) {}

    private final SystemSteps steps;
    private final Map<CodeLocation, Integer> distanceOfLocation = new HashMap<>();

    Sweep(SystemSteps steps) {
        this.steps = steps;
        steps.all().forEach(step -> distanceOfLocation.merge(step.path().location(), step.distance(), Math::min));
    }

    List<Attempt> attempts() {
        List<Attempt> attempts = new ArrayList<>();
        for (FlowStep step : steps.all()) {
            for (SweptKind swept : SweptKind.ALL) {
                if (swept.isWorthTryingAt(step, steps.shape())) {
                    SweepRule rule = swept.rule();
                    attempts.add(new Attempt(
                            step,
                            swept,
                            caseOf(step, rule.once(), rule.priority(), false),
                            rule.lasting().map(outage -> caseOf(step, outage, rule.priority(), true))));
                }
            }
        }
        return attempts;
    }

    /** The cases that cannot be aimed, as their requests belong to no order yet. */
    List<Case> tooEarly() {
        return steps.all().stream()
                .flatMap(step -> SweptKind.ALL.stream()
                        .filter(swept -> swept.comesTooEarlyAt(step, steps.shape()))
                        .map(swept ->
                                caseOf(step, swept.rule().once(), swept.rule().priority(), false)))
                .toList();
    }

    private Case caseOf(FlowStep step, SweepRule.Template template, int priority, boolean lasting) {
        Fault fault = template.at(step.pattern(), steps.shape());
        // The steps at one location share a rank, so that their cases get into the same round.
        int distance = requireNonNull(distanceOfLocation.get(step.path().location()));
        Cell cell = new Cell(
                step.trace().flow(),
                step.entry().name(),
                step.entry().occurrence(),
                fault.kind().label(),
                lasting);
        return step.caseOf(SCENARIO, List.of(fault), lasting ? ", lasting" : "")
                .ranked(1 + 2 * priority + distance + (lasting ? 1 : 0), cell);
    }

    List<Case> clientCases() {
        List<Case> cases = new ArrayList<>();
        for (Trace trace : steps.traces()) {
            Stream.of(RepeatOrder.allAtOnce(), RepeatOrder.inTurn(), Fault.ofClient(new OtherBody()))
                    .filter(fault -> fault.suits(steps.shape()))
                    .forEach(fault -> cases.add(clientCase(trace, fault)));
        }
        // A twin orders the same things again. Only the first flow is sure to have enough of them for two orders.
        if (steps.shape().has(SystemShape.Feature.QUERIES_BY_KEY)) {
            steps.traces().stream().limit(1).forEach(main -> cases.add(clientCase(main, Fault.ofClient(new Twin()))));
        }
        return cases;
    }

    /** The system file has said that these requests race, so their cases come as early as the client's other faults. */
    List<Case> overlaps() {
        List<Case> cases = new ArrayList<>();
        for (FlowStep step : steps.raced()) {
            for (Overlap.Rival rival : Overlap.Rival.values()) {
                Fault fault = Fault.of(new Overlap(rival), step.pattern());
                if (Overlap.KIND.appliesTo(step.kind())
                        && fault.canStrikeStepWith(step.entry().traits())) {
                    boolean brief = rival == Overlap.Rival.ANSWERED;
                    cases.add(step.caseOf(SCENARIO, List.of(fault), brief ? "" : ", until the other is at rest")
                            .ranked(brief ? 1 : Races.RANK_OF_RACE + 1, null));
                }
            }
        }
        return cases;
    }

    private static Case clientCase(Trace trace, Fault fault) {
        return Case.of(SCENARIO, trace.flow(), List.of(fault), "", StepPath.NONE)
                .ranked(1, null);
    }
}
