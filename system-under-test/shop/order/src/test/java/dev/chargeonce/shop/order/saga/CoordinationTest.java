package dev.chargeonce.shop.order.saga;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.InventoryCommand.CreateShipment;
import dev.chargeonce.shop.contract.InventoryCommand.ReleaseStock;
import dev.chargeonce.shop.contract.InventoryCommand.ReserveStock;
import dev.chargeonce.shop.contract.OrderEvent.OrderAbandoned;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.contract.PaymentCommand.RefundPayment;
import dev.chargeonce.shop.order.state.SagaRules;
import dev.chargeonce.shop.order.state.SagaState;
import dev.chargeonce.shop.order.state.Step;
import dev.chargeonce.shop.order.state.StepStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CoordinationTest {
    private final SagaRules rules = new SagaRules();
    private final UUID id = UUID.randomUUID();
    private final Parcel parcel = new Parcel("pen", 1, "1 Main Street");
    private final Order order =
            new Order(id, "key", "customer", parcel, new Bill(4205, "card", "checkout"), Instant.EPOCH);

    @Test
    void theOrchestratorCommandsEachStepAndEachCompensationOnce() {
        var orchestration = new Orchestration();

        assertThat(report(orchestration, Step.PAYMENT, StepStatus.DONE)).containsExactly(new ReserveStock(id, parcel));
        assertThat(report(orchestration, Step.STOCK, StepStatus.DONE)).containsExactly(new CreateShipment(id, parcel));
        assertThat(report(orchestration, Step.SHIPMENT, StepStatus.FAILED))
                .containsExactly(new ReleaseStock(id), new RefundPayment(id, 0));
        assertThat(report(orchestration, Step.STOCK, StepStatus.UNDONE)).isEmpty();
    }

    @Test
    void aCancellationCarriesAFeeRoundedInTheCustomersFavour() {
        var orchestration = new Orchestration();
        report(orchestration, Step.SHIPMENT, StepStatus.DONE);
        order.keepFee(new CancellationPolicy(new SagaSettings(Duration.ZERO, Duration.ZERO, 15)).feeFor(order));

        assertThat(move(orchestration, rules.cancel(order.state()))).containsExactly(new RefundPayment(id, 630));
    }

    @Test
    void aChoreographyHearsOfTheDeadlineOnce() {
        var choreography = new Choreography();

        assertThat(move(choreography, rules.giveUp(order.state()))).containsExactly(new OrderAbandoned(id));
        assertThat(report(choreography, Step.STOCK, StepStatus.UNDONE)).isEmpty();
    }

    @Test
    void aChoreographyNeedsNoWordOfAFailedStep() {
        assertThat(report(new Choreography(), Step.STOCK, StepStatus.FAILED)).isEmpty();
    }

    private List<Payload> report(Coordination coordination, Step step, StepStatus outcome) {
        return move(coordination, rules.report(order.state(), step, outcome));
    }

    private List<Payload> move(Coordination coordination, SagaState next) {
        SagaState before = order.state();
        order.moveTo(next, null);
        return coordination.follow(order, before);
    }
}
