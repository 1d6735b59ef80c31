package dev.chargeonce.fault.kind;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.GatewayAnswer;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SweepRule;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.StepKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gateway gives one call an answer that is neither yes nor no. {@code for} says how long it takes to decide. */
public record AnswerOddly(GatewayAnswer answer) implements Action {
    private static final Map<GatewayAnswer, FaultKind> BY_ANSWER = new EnumMap<>(Map.of(
            GatewayAnswer.PROCESSING_THEN_SUCCEEDS,
                    kindOf(GatewayAnswer.PROCESSING_THEN_SUCCEEDS, "process-then-succeed"),
            GatewayAnswer.PROCESSING_THEN_FAILS, kindOf(GatewayAnswer.PROCESSING_THEN_FAILS, "process-then-fail"),
            GatewayAnswer.REQUIRES_ACTION, kindOf(GatewayAnswer.REQUIRES_ACTION, "require-action"),
            GatewayAnswer.REFUND_PENDING, kindOf(GatewayAnswer.REFUND_PENDING, "pend-refund"),
            GatewayAnswer.REFUND_FAILS, kindOf(GatewayAnswer.REFUND_FAILS, "fail-refund"),
            GatewayAnswer.STORED_500_DONE, kindOf(GatewayAnswer.STORED_500_DONE, "store-500-after"),
            GatewayAnswer.STORED_500_NOT_DONE, kindOf(GatewayAnswer.STORED_500_NOT_DONE, "store-500-before"),
            GatewayAnswer.SEARCH_LAGS, kindOf(GatewayAnswer.SEARCH_LAGS, "lag-search"),
            GatewayAnswer.BODY_CUT_SHORT, kindOf(GatewayAnswer.BODY_CUT_SHORT, "cut-body")));

    public static final List<FaultKind> KINDS = List.copyOf(BY_ANSWER.values());

    private static FaultKind kindOf(GatewayAnswer answer, String label) {
        FaultKind kind = FaultKind.of(label, Reach.MESSAGE, Set.of(StepKind.CALL), options -> read(answer, options))
                .swept(SweepRule.of((step, system) -> at(step, answer, system.retryBudget()))
                        .onlyWhere(answer.trait()));
        return answer.endsLater() ? kind.taking("for") : kind;
    }

    /** {@code delay} counts only for an answer that ends later. */
    public static Fault at(StepPattern step, GatewayAnswer answer, TimeSpan delay) {
        return Fault.of(new AnswerOddly(answer), step).held(answer.endsLater() ? Hold.of(delay) : Hold.NONE);
    }

    private static AnswerOddly read(GatewayAnswer answer, FaultOptions options) {
        if (answer.endsLater()) {
            options.requireHold();
        }
        return new AnswerOddly(answer);
    }

    @Override
    public FaultKind kind() {
        return requireNonNull(BY_ANSWER.get(answer));
    }

    @Override
    public Set<StepTrait> needsOfItsStep() {
        // A scenario may ask for a pending refund even where the provider is not known to give one.
        return answer == GatewayAnswer.REFUND_PENDING ? Set.of() : Set.of(answer.trait());
    }

    @Override
    public boolean isPermanent() {
        return answer.isPermanent();
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.answerOddly(answer);
    }
}
