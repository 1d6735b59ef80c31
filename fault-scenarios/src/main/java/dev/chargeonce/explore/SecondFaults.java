package dev.chargeonce.explore;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Lose;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Adds one more fault to a case: at a step that only its faults led to, or at a later step of the flow. */
record SecondFaults(SystemSteps steps) {
    private static final int RANK_OF_EXTRA_CALL = 20;
    private static final int RANK_OF_EXTRA_STEP = 30;
    private static final int RANK_OF_PAIR = 34;

    /** All pairs would be millions, so those further from the money are left to the random plans. */
    private static final int NEAR_MONEY = 2;

    private static final List<SweptKind> KINDS = SweptKind.of(Kill.AFTER, Lose.REPLY, Kill.BEFORE, Refuse.REJECT);

    /** Strikes the retries, the recovery and the compensation that {@code first} led to. */
    List<Case> after(Case first, Collection<StepName> extraSteps) {
        return extraSteps.stream()
                .sorted(Comparator.comparing(StepName::toString))
                .flatMap(name -> then(
                        first, StepPattern.any(name), name.involvesGateway() ? RANK_OF_EXTRA_CALL : RANK_OF_EXTRA_STEP))
                .toList();
    }

    List<Case> pairs(List<Sweep.Attempt> attempts) {
        List<FlowStep> near = steps.all().stream()
                .filter(step -> step.distance() <= NEAR_MONEY)
                .toList();
        return attempts.stream()
                .filter(first -> first.step().distance() <= NEAR_MONEY && KINDS.contains(first.swept()))
                .flatMap(first -> near.stream()
                        .filter(step -> follows(step, first.step()))
                        .flatMap(step -> then(first.once(), step.pattern(), RANK_OF_PAIR + step.distance())))
                .toList();
    }

    private static boolean follows(FlowStep later, FlowStep earlier) {
        return later.trace().flow().equals(earlier.trace().flow())
                && later.entry().afterMs() > earlier.entry().afterMs();
    }

    private Stream<Case> then(Case first, StepPattern at, int rank) {
        return KINDS.stream().filter(swept -> swept.kind().appliesTo(at.kind())).map(swept -> {
            Fault second = swept.onceAt(at, steps.shape()).when(Fault.Moment.AFTERWARDS);
            List<Fault> faults =
                    Stream.concat(first.faults().stream(), Stream.of(second)).toList();
            String name =
                    Agenda.DEEPER + first.name().substring(first.scenario().length()) + ", then "
                            + swept.kind().label() + " at " + at;
            return Case.of(Agenda.DEEPER, first.flow(), faults, "", first.path())
                    .named(name)
                    .ranked(first.rank() + rank + swept.rule().priority(), null);
        });
    }
}
