package dev.chargeonce.shop.order.state;

import static dev.chargeonce.shop.order.state.Step.PAYMENT;
import static dev.chargeonce.shop.order.state.Step.SHIPMENT;
import static dev.chargeonce.shop.order.state.Step.STOCK;
import static dev.chargeonce.shop.order.state.StepStatus.DONE;
import static dev.chargeonce.shop.order.state.StepStatus.FAILED;
import static dev.chargeonce.shop.order.state.StepStatus.OPEN;
import static dev.chargeonce.shop.order.state.StepStatus.UNDOING;
import static dev.chargeonce.shop.order.state.StepStatus.UNDONE;
import static dev.chargeonce.shop.order.state.StepStatus.UNDO_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SagaRulesTest {
    private final SagaRules rules = new SagaRules();

    record Report(Step step, StepStatus outcome) {}

    @Test
    void confirmsInWhateverOrderTheSuccessesArrive() {
        assertThat(endsOfEveryOrder(
                        SagaState.STARTED,
                        List.of(new Report(PAYMENT, DONE), new Report(STOCK, DONE), new Report(SHIPMENT, DONE))))
                .containsExactly(new SagaState(OrderStatus.CONFIRMED, DONE, DONE, DONE));
    }

    @Test
    void aDeclineLeavesNothingToUndo() {
        assertThat(rules.report(SagaState.STARTED, PAYMENT, FAILED))
                .isEqualTo(new SagaState(OrderStatus.CANCELLED, FAILED, OPEN, OPEN));
    }

    @Test
    void aFailedShipmentEndsCancelledInWhateverOrderItsEventsArrive() {
        var reports = List.of(
                new Report(PAYMENT, DONE),
                new Report(STOCK, DONE),
                new Report(SHIPMENT, FAILED),
                new Report(STOCK, UNDONE),
                new Report(PAYMENT, UNDONE));

        assertThat(endsOfEveryOrder(SagaState.STARTED, reports))
                .containsExactly(new SagaState(OrderStatus.CANCELLED, UNDONE, UNDONE, FAILED));
    }

    @Test
    void aRefusedRefundParksTheOrderOnceTheRestIsUndone() {
        var reports =
                List.of(new Report(SHIPMENT, FAILED), new Report(STOCK, UNDONE), new Report(PAYMENT, UNDO_FAILED));

        assertThat(endsOfEveryOrder(SagaState.STARTED, reports))
                .containsExactly(new SagaState(OrderStatus.COMPENSATION_PARTIAL, UNDO_FAILED, UNDONE, FAILED));
    }

    @Test
    void afterTheDeadlineALateSuccessStillWaitsForItsCompensation() {
        var late = List.of(new Report(PAYMENT, DONE), new Report(STOCK, DONE), new Report(SHIPMENT, DONE));

        assertThat(endsOfEveryOrder(rules.giveUp(SagaState.STARTED), late))
                .containsExactly(new SagaState(OrderStatus.CANCELLING, UNDOING, UNDOING, UNDOING));
    }

    @Test
    void aCancellationUndoesOnlyThePaymentAndOnlyOfAPaidOrder() {
        SagaState cancelling = rules.cancel(rules.report(SagaState.STARTED, SHIPMENT, DONE));

        assertThat(cancelling).isEqualTo(new SagaState(OrderStatus.CANCELLING, UNDOING, DONE, DONE));
        assertThat(rules.cancel(cancelling)).isEqualTo(cancelling);
        assertThat(rules.cancel(SagaState.STARTED)).isEqualTo(SagaState.STARTED);
    }

    @Test
    void noEventReopensAFinishedSaga() {
        Set<OrderStatus> finished =
                Set.of(OrderStatus.CONFIRMED, OrderStatus.CANCELLED, OrderStatus.COMPENSATION_PARTIAL);

        assertThat(reachable())
                .filteredOn(state -> finished.contains(state.status()))
                .isNotEmpty()
                .allSatisfy(state -> {
                    assertThat(state.has(UNDOING)).isFalse();
                    assertThat(rules.giveUp(state)).isEqualTo(state);
                    assertThat(everyReport().map(report -> apply(state, report)))
                            .containsOnly(state);
                });
    }

    @Test
    void aDuplicateChangesNothingInAnyState() {
        assertThat(reachable())
                .allSatisfy(state -> everyReport().forEach(report -> {
                    SagaState once = apply(state, report);
                    assertThat(apply(once, report)).isEqualTo(once);
                }));
    }

    @Test
    void aCancelledOrderNeverKeepsTheMoney() {
        assertThat(reachable())
                .filteredOn(state -> state.status() == OrderStatus.CANCELLED)
                .extracting(SagaState::payment)
                .containsOnly(FAILED, UNDONE);
    }

    private SagaState apply(SagaState state, Report report) {
        return rules.report(state, report.step(), report.outcome());
    }

    private static Stream<Report> everyReport() {
        return Stream.of(Step.values())
                .flatMap(
                        step -> Stream.of(DONE, FAILED, UNDONE, UNDO_FAILED).map(outcome -> new Report(step, outcome)));
    }

    private Set<SagaState> endsOfEveryOrder(SagaState state, List<Report> reports) {
        if (reports.isEmpty()) {
            return Set.of(state);
        }
        Set<SagaState> ends = new HashSet<>();
        for (Report first : reports) {
            var rest = reports.stream().filter(report -> !report.equals(first)).toList();
            ends.addAll(endsOfEveryOrder(apply(state, first), rest));
        }
        return ends;
    }

    private Set<SagaState> reachable() {
        Set<SagaState> seen = new HashSet<>();
        Deque<SagaState> open = new ArrayDeque<>(List.of(SagaState.STARTED));
        while (!open.isEmpty()) {
            SagaState state = open.remove();
            if (seen.add(state)) {
                open.addAll(List.of(rules.giveUp(state), rules.cancel(state)));
                everyReport().forEach(report -> open.add(apply(state, report)));
            }
        }
        return seen;
    }
}
