package dev.chargeonce.plan;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.StepKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A case that waits for a round, with what decides whose company it can keep. */
final class Seat {
    final Case planned;
    final Approach approach;

    /** The same for cases that one strike can serve together. */
    final String party;

    /** The same for cases that differ only in their flow. */
    final String idea;

    /** The same for cases whose first faults differ only in their step. */
    final String treatment;

    /** Whether its faults keep a thread waiting, for seconds. */
    final boolean slow;

    final String victim;
    private final String service;
    private final boolean atHandlerCommit;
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
        Optional<StepPattern> at = planned.faults().stream()
                .flatMap(fault -> Stream.ofNullable(fault.at()))
                .findFirst();
        this.service = at.map(StepPattern::service).orElse("");
        this.atHandlerCommit = approach.traffic() == Approach.Traffic.SINGLE
                && at.filter(step -> step.kind() == StepKind.COMMIT).isPresent();
        this.slow = planned.faults().stream().anyMatch(Fault::takesTime);
        this.victim = blows.stream()
                .filter(fault -> fault.details() instanceof Fault.Outage)
                .flatMap(fault -> Stream.ofNullable(fault.at()))
                .flatMap(step -> Stream.ofNullable(step.service()))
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
        return competesWith(other) || standsInTheWayOf(other) || other.standsInTheWayOf(this);
    }

    /** Handlers can take turns at a service's threads, but a batch that finds them taken is lost whole. */
    private boolean competesWith(Seat other) {
        return (slow || other.slow)
                && service.equals(other.service)
                && approach.followsDeliveryTo(service)
                && other.approach.followsDeliveryTo(service)
                && !(atHandlerCommit && other.atHandlerCommit);
    }

    private boolean standsInTheWayOf(Seat other) {
        // What kept a case from its step twice is not known, so nothing slow may come near it again.
        return (slow && other.misses > 1)
                || (other.approach.passes().contains(approach.spot())
                        && (slow || other.approach.traffic() == Approach.Traffic.ROWS));
    }
}
