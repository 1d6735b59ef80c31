package dev.chargeonce.deployment;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.gateway.ErrorReply;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.http.Routes;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls to the gateway are named for what they do to the money. */
record GatewayRoutes(Gateway gateway, OddAnswerRequests oddAnswers, boolean byAmount) implements Routes {

    @Override
    public StepKind kind() {
        return StepKind.CALL;
    }

    @Override
    public Optional<String> subject(String method, String target, String body) {
        return gateway.operation(method, target, body).filter(operation -> !operation.equals("lookup"));
    }

    // The amount of a partial refund may be that of another order, so a call that has ids goes by those.
    @Override
    public Set<String> impliedIds(String method, String target, String body) {
        boolean byIds = !byAmount
                || (gateway.operation(method, target, body)
                                .filter("refund"::equals)
                                .isPresent()
                        && !Ids.in(target + " " + body).isEmpty());
        return byIds
                ? Set.of()
                : gateway.amount(method, target, body).map(Ids::ofAmount).stream()
                        .collect(toSet());
    }

    @Override
    public GatewayStep atGateway(String method, String target, String body, @Nullable String idempotencyKey) {
        return new GatewayCall(gateway, oddAnswers, gateway.oddAnswers(method, target, body), idempotencyKey);
    }

    @Override
    public ErrorBody error(int status) {
        ErrorReply reply = gateway.error(status);
        return new ErrorBody(reply.contentType(), reply.body());
    }
}
