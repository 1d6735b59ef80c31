package dev.chargeonce.deployment;

import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.http.Routes;
import dev.chargeonce.http.ServiceRoutes;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Webhooks are named for their type, and belong to the order that made their payment. Shared by a service's instances. */
final class WebhookRoutes implements Routes {
    private final Supplier<Gateway> gateway;
    private final boolean byAmount;
    private volatile boolean anyForwarded;
    private volatile boolean anyAccepted;
    private volatile int lastStatus;

    WebhookRoutes(Supplier<Gateway> gateway, boolean byAmount) {
        this.gateway = gateway;
        this.byAmount = byAmount;
    }

    @Override
    public StepKind kind() {
        return StepKind.SERVE;
    }

    @Override
    public Optional<String> subject(String method, String target, String body) {
        return Optional.of(gateway.get()
                .webhook(body)
                .map(event -> StepName.webhookSubject(event.type()))
                .orElse(StepName.WEBHOOK));
    }

    // One that is ahead of the API's reply may carry no id that the service has seen yet.
    @Override
    public Set<String> impliedIds(String method, String target, String body) {
        Set<String> ids = new LinkedHashSet<>();
        gateway.get().webhook(body).ifPresent(event -> {
            Ids.collect(event.requestText() + " " + event.paymentId(), ids);
            if (byAmount && event.amount().isPositive()) {
                ids.add(Ids.ofAmount(event.amount()));
            }
        });
        return ids;
    }

    @Override
    public GatewayStep atGateway(String method, String target, String body, @Nullable String idempotencyKey) {
        return new GatewayStep() {
            @Override
            public Set<StepTrait> traits() {
                return Set.of(StepTrait.WEBHOOK);
            }

            @Override
            public boolean resend() {
                return gateway.get().resendWebhook(body);
            }
        };
    }

    @Override
    public ErrorBody error(int status) {
        return ServiceRoutes.BY_PATH.error(status);
    }

    @Override
    public void forwarded() {
        anyForwarded = true;
    }

    @Override
    public void answered(int status) {
        lastStatus = status;
        if (status / 100 == 2) {
            anyAccepted = true;
        }
    }

    /** How the last one fared, if some reached the service and none got a 2xx. */
    Optional<String> lastFailureIfNoneWasAccepted() {
        return anyForwarded && !anyAccepted
                ? Optional.of(lastStatus == 0 ? "no answer" : String.valueOf(lastStatus))
                : Optional.empty();
    }
}
