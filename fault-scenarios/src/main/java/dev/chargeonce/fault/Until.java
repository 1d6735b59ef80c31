package dev.chargeonce.fault;

/** What ends a hold. A pattern with no service means the service of the held step. */
public sealed interface Until {

    record CallerGivesUp() implements Until {}

    /** Another attempt at the held step gets through. */
    record SameStep() implements Until {}

    /** A step of the same key. */
    record OwnStep(StepPattern step) implements Until {}

    /** A step of another key, which is sent once the hold has begun. */
    record LaterKey(StepPattern step) implements Until {}
}
