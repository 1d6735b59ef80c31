package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.Amount;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One API that the gateway serves. A provider's is a {@link ProviderDialect}. */
interface Dialect {
    List<Route> routes();

    IdempotentReplies.Rules idempotency();

    /**
     * Reads a request's parameters.
     *
     * @throws IllegalArgumentException if they are malformed
     */
    JsonNode parameters(String query, String body);

    /** The provider's error for a request that it did not begin to carry out. */
    Reply invalid(String message);

    /** The provider's usual error for a status. */
    Reply error(int status);

    /** The 500 that is stored under a key. */
    default Reply storedError() {
        return error(500);
    }

    /** The call with its idempotency key where this provider looks for one. */
    default Call keyed(Route route, Call call) {
        return call;
    }

    /**
     * The amount, if the call states one.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    Optional<Amount> amountIn(Route route, Call call);

    /** Only what the real provider can answer: any other answer would raise a false alarm. */
    Set<OddAnswer> oddAnswers(String operation, Call call);

    /** Those, and any that a scenario may ask for though they are not to be planned. */
    default Set<OddAnswer> oddAnswersOnRequest(String operation, Call call) {
        return oddAnswers(operation, call);
    }
}
