package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.OtherBody;
import dev.chargeonce.fault.kind.Overlap;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.fault.kind.Twin;
import dev.chargeonce.history.Cell;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The coverage table: every action at every step of every flow, once and as a lasting outage, and the client's own faults. */
public final class Sweep {
    static final String SCENARIO = "depth-1";

    /** The lasting form waits for the single one, which shows whether the step is ever tried again. */
    public record Attempt(Candidate once, Optional<Candidate> lasting) {}

    private final SystemSteps steps;

    public Sweep(SystemSteps steps) {
        this.steps = steps;
    }

    /** Unlike the others, such a case must fire, or be accounted for. */
    public static boolean has(Case planned) {
        return planned.scenario().equals(SCENARIO);
    }

    public List<Attempt> attempts() {
        List<Attempt> attempts = new ArrayList<>();
        for (FlowStep step : steps.all()) {
            for (SweptKind swept : SweptKind.ALL) {
                if (swept.isWorthTryingAt(step, steps.shape())) {
                    SweepRule rule = swept.rule();
                    attempts.add(new Attempt(
                            inCell(step, rule.once(), false),
                            rule.lasting().map(outage -> inCell(step, outage, true))));
                }
            }
        }
        return attempts;
    }

    /** The cases that cannot be aimed, as their requests belong to no order yet. */
    public List<Case> tooEarly() {
        return steps.all().stream()
                .flatMap(step -> SweptKind.ALL.stream()
                        .filter(swept -> swept.comesTooEarlyAt(step, steps.shape()))
                        .map(swept -> inCell(step, swept.rule().once(), false).planned()))
                .toList();
    }

    private Candidate inCell(FlowStep step, SweepRule.Template template, boolean lasting) {
        Fault fault = template.at(step.pattern(), steps.shape());
        Cell cell = new Cell(
                step.trace().flow(),
                step.entry().name(),
                step.entry().occurrence(),
                fault.kind().label(),
                lasting);
        Candidate candidate = step.candidate(SCENARIO, lasting ? ", lasting" : "", fault);
        return candidate.with(candidate.planned().inCell(cell));
    }

    public List<Candidate> ofTheClient() {
        List<Candidate> all = new ArrayList<>();
        for (Trace trace : steps.traces()) {
            Stream.of(RepeatOrder.allAtOnce(), RepeatOrder.inTurn(), Fault.ofClient(new OtherBody()))
                    .filter(fault -> fault.suits(steps.shape()))
                    .forEach(fault -> all.add(ofTheClient(trace, fault)));
        }
        // A twin orders the same things again. Only the first flow is sure to have enough of them for two orders.
        if (steps.shape().has(SystemShape.Feature.QUERIES_BY_KEY)) {
            steps.traces().stream().limit(1).forEach(main -> all.add(ofTheClient(main, Fault.ofClient(new Twin()))));
        }
        return all;
    }

    public List<Candidate> overlaps() {
        List<Candidate> all = new ArrayList<>();
        for (FlowStep step : steps.raced()) {
            for (Overlap.Rival rival : Overlap.Rival.values()) {
                Fault fault = step.fault(new Overlap(rival));
                if (Overlap.KIND.appliesTo(step.kind())
                        && fault.canStrikeStepWith(step.entry().traits())) {
                    String detail = rival == Overlap.Rival.ANSWERED ? "" : ", until the other is at rest";
                    Candidate overlap = step.candidate(SCENARIO, detail, fault);
                    // Each race is another pair of requests.
                    all.add(overlap.as(overlap.tactic() + " in " + step.trace().flow()));
                }
            }
        }
        return all;
    }

    private static Candidate ofTheClient(Trace trace, Fault fault) {
        return Candidate.of(
                Case.of(SCENARIO, trace.flow(), List.of(fault), "", StepPath.NONE),
                fault.kind().label());
    }
}
