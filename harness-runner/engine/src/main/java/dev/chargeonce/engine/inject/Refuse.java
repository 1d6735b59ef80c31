package dev.chargeonce.engine.inject;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Side;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Answers a step with an error, in the terms of the server that it was for. */
final class Refuse extends OneSided {
    private final String code;
    private final String description;

    Refuse(ArmedFault armed, Side side, String code, String description) {
        super(armed, side);
        this.code = code;
        this.description = description;
    }

    @Override
    CompletionStage<Fate> strike(LiveStep step) {
        Optional<String> own = ownError(armed, step, code);
        own.ifPresent(error -> armed.fired(step, description + error));
        return completedFuture(own.<Fate>map(Fate.Refuse::new).orElse(Fate.PASS));
    }

    /** A scenario may strike servers of several kinds. Another error than the one asked for would be another test. */
    static Optional<String> ownError(ArmedFault armed, LiveStep step, String code) {
        ServerDefinition server = step.server();
        Optional<String> own = server == null
                ? Optional.of(code)
                : server.kind().errors().find(step.name().kind(), code);
        if (own.isEmpty()) {
            armed.stack()
                    .recorder()
                    .trouble("'" + step.name() + "' was not rejected, as its server has no error '" + code
                            + "'. Narrow the fault's 'at', or ask for 'passing' or 'lasting'");
        }
        return own;
    }
}
