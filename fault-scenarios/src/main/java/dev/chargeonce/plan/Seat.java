package dev.chargeonce.plan;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import java.util.List;
import java.util.stream.Stream;

/** A case that waits for a round, with what decides whose company it can keep. */
final class Seat {
    final Case planned;
    final Approach approach;

    /** The same for cases that one strike can serve together. */
    final String party;

    /** The same for cases that differ only in their flow. */
    final String idea;

    /** Whether its faults keep a thread waiting, for seconds. */
    final boolean slow;

    final String victim;
    private final String treatment;
    private final String company;

    int misses;

    Seat(Case planned) {
        this.planned = planned;
        this.approach = planned.approach();
        List<Fault> blows = planned.faults().stream()
                .filter(fault -> fault.action().reach() == Action.Reach.PROCESS)
                .toList();
        this.treatment =
                planned.faults().stream().findFirst().map(Fault::treatment).orElse("");
        this.party = approach.spot() + " " + treatment;
        this.idea = planned.faults().stream().map(Fault::source).toList().toString();
        this.slow = planned.faults().stream().anyMatch(Fault::takesTime);
        this.victim = blows.stream()
                .filter(fault -> fault.details() instanceof Fault.Outage)
                .flatMap(fault -> Stream.ofNullable(fault.at()))
                .flatMap(at -> Stream.ofNullable(at.service()))
                .findFirst()
                .orElse("");
        // A restart would hide what another kind of fault had broken, and one kill can end in only one way.
        this.company = planned.permanent() + " "
                + blows.stream().map(Fault::details).distinct().toList();
    }

    boolean keepsCompanyWith(Seat other) {
        return company.equals(other.company);
    }

    /** Whether one of the two would spoil the other's step, or keep the other from reaching it. */
    boolean clashesWith(Seat other) {
        if (approach.spot().equals(other.approach.spot())) {
            return approach.traffic() != Approach.Traffic.SINGLE && !treatment.equals(other.treatment);
        }
        return standsInTheWayOf(other) || other.standsInTheWayOf(this);
    }

    private boolean standsInTheWayOf(Seat other) {
        return other.approach.passes().contains(approach.spot())
                && (slow || other.approach.traffic() == Approach.Traffic.ROWS);
    }
}
