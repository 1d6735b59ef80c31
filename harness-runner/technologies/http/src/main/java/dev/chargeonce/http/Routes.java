package dev.chargeonce.http;

import dev.chargeonce.api.step.GatewayStep;
import dev.chargeonce.history.StepKind;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the server behind an HTTP link calls its requests, and how it words an error. */
public interface Routes {

    record ErrorBody(String contentType, String body) {}

    StepKind kind();

    /** The subject of a request that may change something. */
    Optional<String> subject(String method, String target, String body);

    /** Ids of a request that do not stand in its text. */
    default Set<String> impliedIds(String method, String target, String body) {
        return Set.of();
    }

    ErrorBody error(int status);

    default GatewayStep atGateway(String method, String target, String body, @Nullable String idempotencyKey) {
        return GatewayStep.NONE;
    }

    /** A step's request has gone on to its server. */
    default void forwarded() {}

    /** The server has answered a step so, whatever its caller is told. */
    default void answered(int status) {}
}
