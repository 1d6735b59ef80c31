package dev.chargeonce.explore;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.explore.Terrain.Site;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.history.Cell;
import dev.chargeonce.plan.Approach;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.SystemShape;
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
    record Attempt(Site site, Move move, Case once, Optional<Case> lasting) {}

    private final Terrain terrain;
    private final Map<String, Integer> rankOfSpot = new HashMap<>();

    Sweep(Terrain terrain) {
        this.terrain = terrain;
        terrain.sites().forEach(site -> rankOfSpot.merge(site.approach().spot(), site.distance(), Math::min));
    }

    List<Attempt> attempts() {
        List<Attempt> attempts = new ArrayList<>();
        for (Site site : terrain.sites()) {
            for (Move move : Move.values()) {
                if (move.appliesTo(site.step())) {
                    attempts.add(new Attempt(
                            site,
                            move,
                            caseOf(site, move, false),
                            move.canLast() ? Optional.of(caseOf(site, move, true)) : Optional.empty()));
                }
            }
        }
        return attempts;
    }

    private Case caseOf(Site site, Move move, boolean lasting) {
        Fault fault = terrain.fault(lasting ? move.lasting(site.kind()) : move.once(), site.pattern())
                .orElseThrow();
        // All that share a spot share a rank, so that they are dealt together.
        int nearness = requireNonNull(rankOfSpot.get(site.approach().spot()));
        return site.with(SCENARIO, List.of(fault), lasting ? ", lasting" : "")
                .ranked(
                        1 + 2 * move.promise + nearness + (lasting ? 1 : 0),
                        new Cell(
                                site.trace().flow(),
                                site.step().name(),
                                site.step().occurrence(),
                                move.action.label(),
                                lasting));
    }

    List<Case> clientCases() {
        List<Case> cases = new ArrayList<>();
        for (Trace trace : terrain.traces()) {
            Stream.of("repeat-at-once", "repeat-in-turn", "other-body")
                    .forEach(action -> addClientCase(cases, trace, action));
        }
        // A twin orders the same things again. Other flows often run short of those on purpose, and may rightly refuse
        // it.
        if (terrain.shape().features().contains(SystemShape.Feature.QUERIES_BY_KEY)) {
            terrain.traces().stream().limit(1).forEach(main -> addClientCase(cases, main, "twin"));
        }
        return cases;
    }

    private void addClientCase(List<Case> cases, Trace trace, String action) {
        terrain.fault("do: " + action)
                .ifPresent(fault -> cases.add(Case.of(SCENARIO, trace.flow(), List.of(fault), "", Approach.NONE)
                        .ranked(1, null)));
    }
}
