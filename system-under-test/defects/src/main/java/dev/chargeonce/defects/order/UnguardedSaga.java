package dev.chargeonce.defects.order;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.order.state.OrderStatus;
import dev.chargeonce.shop.order.state.SagaRules;
import dev.chargeonce.shop.order.state.SagaState;
import dev.chargeonce.shop.order.state.Step;
import dev.chargeonce.shop.order.state.StepStatus;

/** Applies any event in any state, so an old event reopens a finished order. */
@Defect(name = "unguarded-saga")
class UnguardedSaga extends SagaRules {
    @Override
    public SagaState report(SagaState state, Step step, StepStatus outcome) {
        boolean forward = outcome == StepStatus.DONE || outcome == StepStatus.FAILED;
        SagaState assumed =
                forward ? SagaState.STARTED : state.with(OrderStatus.CANCELLING).with(step, StepStatus.UNDOING);
        return super.report(assumed, step, outcome);
    }
}
