package dev.chargeonce.shop.order.state;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The saga's transitions. Whatever does not fit the state is a duplicate or is late, and changes nothing. */
@Component
public class SagaRules {
    /** A service reports how a step, or its compensation, has ended. */
    public SagaState report(SagaState state, Step step, StepStatus outcome) {
        return switch (outcome) {
            case DONE -> isAwaited(state, step) ? done(state, step) : state;
            case FAILED ->
                isAwaited(state, step) ? undo(state.with(step, outcome), other -> other.isBefore(step)) : state;
            case UNDONE, UNDO_FAILED -> mayBeUndone(state, step) ? conclude(state.with(step, outcome)) : state;
            case OPEN, UNDOING -> throw new IllegalArgumentException(outcome + " is not an outcome");
        };
    }

    /** The deadline has passed. Silence says nothing of a step, so every step is undone, heard of or not. */
    public SagaState giveUp(SagaState state) {
        return state.status() == OrderStatus.PENDING ? undo(state, step -> true) : state;
    }

    /** The customer cancels a paid order. Only the money goes back. */
    public SagaState cancel(SagaState state) {
        return state.status() == OrderStatus.CONFIRMED ? undo(state, step -> step == Step.PAYMENT) : state;
    }

    /** The gateway has refused a partial refund. The customer is still owed it, so an operator must step in. */
    public SagaState park(SagaState state) {
        return state.status() == OrderStatus.CONFIRMED
                ? state.with(Step.PAYMENT, StepStatus.UNDO_FAILED).with(OrderStatus.COMPENSATION_PARTIAL)
                : state;
    }

    private static boolean isAwaited(SagaState state, Step step) {
        return state.status() == OrderStatus.PENDING && state.of(step) == StepStatus.OPEN;
    }

    // In a choreography, news of a compensation can overtake the failure that caused it, which is on another topic.
    private static boolean mayBeUndone(SagaState state, Step step) {
        return state.of(step) == StepStatus.UNDOING || (state.status() == OrderStatus.PENDING && mayStand(state, step));
    }

    private static boolean mayStand(SagaState state, Step step) {
        return state.of(step) == StepStatus.OPEN || state.of(step) == StepStatus.DONE;
    }

    // A step is taken only after those before it, so its success proves theirs, though their events may be behind.
    private static SagaState done(SagaState state, Step step) {
        SagaState next = state.with(step, StepStatus.DONE);
        for (Step other : Step.values()) {
            if (other.isBefore(step) && next.of(other) == StepStatus.OPEN) {
                next = next.with(other, StepStatus.DONE);
            }
        }
        return conclude(next);
    }

    private static SagaState undo(SagaState state, Predicate<Step> steps) {
        SagaState next = state.with(OrderStatus.CANCELLING);
        for (Step step : Step.values()) {
            if (steps.test(step) && mayStand(state, step)) {
                next = next.with(step, StepStatus.UNDOING);
            }
        }
        return conclude(next);
    }

    private static SagaState conclude(SagaState state) {
        if (state.status() == OrderStatus.CANCELLING && !state.has(StepStatus.UNDOING)) {
            return state.with(
                    state.has(StepStatus.UNDO_FAILED) ? OrderStatus.COMPENSATION_PARTIAL : OrderStatus.CANCELLED);
        }
        boolean allDone = Stream.of(Step.values()).allMatch(step -> state.of(step) == StepStatus.DONE);
        return allDone ? state.with(OrderStatus.CONFIRMED) : state;
    }
}
