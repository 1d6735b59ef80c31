package dev.chargeonce.fault;

import dev.chargeonce.history.StepKind;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a fault does, with the options that only its kind has.
 *
 * <p>A new kind of fault is one record that implements this, with a {@link FaultKind} constant that is listed in {@code
 * FaultKinds}.
 */
public interface Action {
    FaultKind kind();

    /** Says how it strikes, in the engine's primitives. {@code step} is missing for a fault of the client. */
    <S> S strike(Injector<S> injector, @Nullable StepKind step);

    /** The half of its step at which it strikes. */
    default Side side() {
        return Side.REQUEST;
    }

    /** What a step must be like for it to strike there at all. */
    default Set<StepTrait> needsOfItsStep() {
        return Set.of();
    }

    /** Whether it keeps its step waiting, though it takes no {@code for} or {@code until}. */
    default boolean holdsItsStep() {
        return false;
    }

    /** Whether it only adds something beside its step. */
    default boolean letsItsMessagePass(@Nullable StepKind step) {
        return false;
    }

    /** How long it keeps a process down. */
    default Duration downtime() {
        return Duration.ZERO;
    }

    /** Its own options as a scenario file has them, without those that are at their defaults. */
    default Map<String, Object> options() {
        return Map.of();
    }

    /** What a system must have for this, beside the fault's step. */
    default Optional<SystemShape.Feature> needs() {
        return Optional.empty();
    }

    /** Whether it takes keys out of a key-value store. */
    default boolean losesData(SystemShape system) {
        return false;
    }

    /** Whether what it does outlasts the healing of its round, so that the order may end parked. */
    default boolean isPermanent() {
        return false;
    }
}
