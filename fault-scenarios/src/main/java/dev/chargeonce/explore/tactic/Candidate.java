package dev.chargeonce.explore.tactic;

import dev.chargeonce.plan.Case;
import dev.chargeonce.scenario.Bystanders;

/**
 * A case, and what it would add to an exploration.
 *
 * @param tactic what it does, whatever the step. Cases of one tactic tend to show the same kind of mistake
 * @param area the kind of step that it strikes or, for an outage, the service or table
 * @param step the very step and the form of the tactic, whatever the flow
 * @param isOutage whether it reaches all steps at once, so that one try has met every kind of step
 */
public record Candidate(Case planned, String tactic, String area, String service, String step, boolean isOutage) {
    /** A case that has no step of its own. */
    public static Candidate of(Case planned, String tactic) {
        return new Candidate(planned, tactic, "", "", planned.name(), false);
    }

    /** Whether it strikes a step that only another fault brings out. */
    public boolean isRecovery() {
        return planned.scenario().equals(Recovery.SCENARIO);
    }

    /** The same tactic in another form, as with another direction. */
    Candidate as(String otherTactic) {
        return new Candidate(planned, otherTactic, area, service, tactic + " " + step, isOutage);
    }

    Candidate asOutage() {
        return asOutageOf(service);
    }

    Candidate asOutageOf(String victim) {
        return new Candidate(planned, tactic, victim, service, step, true);
    }

    /** A correct system may have to give such an order to an operator. */
    Candidate thatMayPark() {
        return with(planned.among(planned.bystanders(), true));
    }

    Candidate among(Bystanders others) {
        return with(planned.among(others, planned.permanent()));
    }

    Candidate with(Case other) {
        return new Candidate(other, tactic, area, service, step, isOutage);
    }
}
