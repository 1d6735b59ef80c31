package dev.chargeonce.wire.http;

import dev.chargeonce.history.StepKind;
import java.util.Optional;

/** What the server behind an HTTP link calls its requests, and how it words an error. */
public interface Routes {

    record ErrorBody(String contentType, String body) {}

    StepKind kind();

    /** The subject of a request that may change something. */
    Optional<String> subject(String method, String target, String body);

    ErrorBody error(int status);
}
