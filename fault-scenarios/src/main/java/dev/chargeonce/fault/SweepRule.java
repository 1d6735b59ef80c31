package dev.chargeonce.fault;

import java.util.Optional;
import java.util.Set;

/**
 * How a depth-1 exploration tries a kind of fault.
 *
 * @param needs what a step must be like for it to be worth trying
 * @param lasting its form as an outage, if it has one
 */
public record SweepRule(Set<StepTrait> needs, Template once, Optional<Template> lasting) {

    @FunctionalInterface
    public interface Template {
        Fault at(StepPattern step, SystemShape system);
    }

    public static SweepRule of(Template once) {
        return new SweepRule(Set.of(), once, Optional.empty());
    }

    public SweepRule onlyWhere(StepTrait trait) {
        return new SweepRule(Set.of(trait), once, lasting);
    }

    /** The same fault at every retry, until any usual limit on retries is used up. */
    public SweepRule alsoLasting() {
        return alsoLasting((step, system) -> once.at(step, system).repeated(Repeat.pastUsualLimits(system)));
    }

    public SweepRule alsoLasting(Template outage) {
        return new SweepRule(needs, once, Optional.of(outage));
    }
}
