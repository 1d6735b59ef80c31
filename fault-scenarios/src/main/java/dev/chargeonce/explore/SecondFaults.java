package dev.chargeonce.explore;

import dev.chargeonce.explore.Terrain.Site;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Adds one more fault to a case: at a step that its faults brought out, or at a later step of the flow. */
record SecondFaults(Terrain terrain) {
    private static final int BROUGHT_OUT_CALL = 20;
    private static final int BROUGHT_OUT = 30;
    private static final int PAIR = 34;

    /** All pairs would be millions, so those further from the money are left to the random plans. */
    private static final int NEAR_MONEY = 2;

    private static final List<Move> MOVES = List.of(Move.KILL_AFTER, Move.LOSE_REPLY, Move.KILL_BEFORE, Move.REJECT);

    /** Strikes the retries, the recovery and the compensation that {@code first} led to. */
    List<Case> after(Case first, Collection<StepName> broughtOut) {
        return broughtOut.stream()
                .sorted(Comparator.comparing(StepName::toString))
                .flatMap(name -> then(
                        first, StepPattern.any(name), name.kind() == StepKind.CALL ? BROUGHT_OUT_CALL : BROUGHT_OUT))
                .toList();
    }

    List<Case> pairs(List<Sweep.Attempt> attempts) {
        List<Site> near = terrain.sites().stream()
                .filter(site -> site.distance() <= NEAR_MONEY)
                .toList();
        return attempts.stream()
                .filter(first -> first.site().distance() <= NEAR_MONEY && MOVES.contains(first.move()))
                .flatMap(first -> near.stream()
                        .filter(site -> follows(site, first.site()))
                        .flatMap(site -> then(first.once(), site.pattern(), PAIR + site.distance())))
                .toList();
    }

    private static boolean follows(Site later, Site earlier) {
        return later.trace().flow().equals(earlier.trace().flow())
                && later.step().afterMs() > earlier.step().afterMs();
    }

    private Stream<Case> then(Case first, StepPattern at, int rank) {
        return MOVES.stream()
                .filter(move -> move.action.appliesTo(at.kind()))
                .flatMap(move -> terrain.fault(move.once() + ", when: afterwards", at).stream()
                        .map(fault -> {
                            List<Fault> faults = Stream.concat(first.faults().stream(), Stream.of(fault))
                                    .toList();
                            String name = Agenda.DEEPER
                                    + first.name().substring(first.scenario().length()) + ", then "
                                    + move.action.label() + " at " + at;
                            return Case.of(Agenda.DEEPER, first.flow(), faults, "", first.approach())
                                    .named(name)
                                    .ranked(first.rank() + rank + move.promise, null);
                        }));
    }
}
