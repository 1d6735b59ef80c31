package dev.chargeonce.deploy;

import dev.chargeonce.gateway.ErrorReply;
import dev.chargeonce.gateway.Gateway;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.wire.http.Routes;
import java.util.Optional;

/** Calls to the gateway are named for what they do to the money. */
record GatewayRoutes(Gateway gateway) implements Routes {

    @Override
    public StepKind kind() {
        return StepKind.CALL;
    }

    @Override
    public Optional<String> subject(String method, String target, String body) {
        return gateway.operation(method, target, body).filter(operation -> !operation.equals("lookup"));
    }

    @Override
    public ErrorBody error(int status) {
        ErrorReply reply = gateway.error(status);
        return new ErrorBody(reply.contentType(), reply.body());
    }
}
