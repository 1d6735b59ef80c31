package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** One provider's API. Register a new one in {@link Gateway}. */
interface Dialect {
    interface Factory {
        Dialect create(Ledger ledger, PendingRefunds pendingRefunds, GatewaySettings settings);
    }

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

    /** The call with its idempotency key where this provider looks for one. */
    default Call keyed(Route route, Call call) {
        return call;
    }

    /** The amount, if the call states one. */
    default Optional<String> amountIn(Route route, Call call) {
        return call.optional("amount");
    }

    default Optional<Route> route(String method, String pathAndQuery) {
        var path = Call.pathOf(pathAndQuery);
        return routes().stream().filter(route -> route.matches(method, path)).findFirst();
    }
}
