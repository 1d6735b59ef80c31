package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.api.Clock;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the dialect and the route that a request is for. */
final class Router {
    /** A route, with the replies that its dialect has stored. */
    record Endpoint(Dialect dialect, Route route, IdempotentReplies replies) {
        /** @throws IllegalArgumentException if the request is malformed */
        Call decode(String url, String body, Function<String, @Nullable String> headers) {
            var path = Call.pathOf(url);
            var query = url.substring(Math.min(url.length(), path.length() + 1));
            return dialect.keyed(
                    route,
                    new Call(
                            URLDecoder.decode(url, UTF_8),
                            URLDecoder.decode(route.idIn(path), UTF_8),
                            dialect.parameters(query, body),
                            headers));
        }

        String operation(String body) {
            return route.operation().apply(body);
        }
    }

    private final List<Endpoint> endpoints = new ArrayList<>();
    private final Map<Dialect, IdempotentReplies> replies = new HashMap<>();
    private final Clock clock;

    Router(Clock clock) {
        this.clock = clock;
    }

    /** The first that was added wins. All are added before the first request. */
    void add(Dialect dialect, List<Route> routes) {
        var stored = replies.computeIfAbsent(dialect, added -> new IdempotentReplies(added.idempotency(), clock));
        routes.forEach(route -> endpoints.add(new Endpoint(dialect, route, stored)));
    }

    Optional<Endpoint> find(String method, String pathAndQuery) {
        var path = Call.pathOf(pathAndQuery);
        return endpoints.stream()
                .filter(endpoint -> endpoint.route().matches(method, path))
                .findFirst();
    }

    /** False if nothing was stored under the key. */
    boolean forgetKey(String key) {
        boolean forgot = false;
        for (var stored : replies.values()) {
            forgot |= stored.forget(key);
        }
        return forgot;
    }
}
