package dev.chargeonce.shop.order.state;

/** The status of a saga and of each of its steps. */
public record SagaState(OrderStatus status, StepStatus payment, StepStatus stock, StepStatus shipment) {
    public static final SagaState STARTED =
            new SagaState(OrderStatus.PENDING, StepStatus.OPEN, StepStatus.OPEN, StepStatus.OPEN);

    public StepStatus of(Step step) {
        return switch (step) {
            case PAYMENT -> payment;
            case STOCK -> stock;
            case SHIPMENT -> shipment;
        };
    }

    public boolean has(StepStatus wanted) {
        return payment == wanted || stock == wanted || shipment == wanted;
    }

    public SagaState with(OrderStatus next) {
        return new SagaState(next, payment, stock, shipment);
    }

    public SagaState with(Step step, StepStatus next) {
        return new SagaState(
                status,
                step == Step.PAYMENT ? next : payment,
                step == Step.STOCK ? next : stock,
                step == Step.SHIPMENT ? next : shipment);
    }
}
