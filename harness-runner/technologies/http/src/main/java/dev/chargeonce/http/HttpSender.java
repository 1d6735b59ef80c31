package dev.chargeonce.http;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.Testbed;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;

/** Sends the client's requests, each once. */
public final class HttpSender {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public Testbed.Reply send(InetSocketAddress to, Testbed.Request request, Clock clock) {
        CompletableFuture<HttpResponse<String>> exchange;
        try {
            exchange = http.sendAsync(build(to, request), HttpResponse.BodyHandlers.ofString());
        } catch (IllegalArgumentException e) {
            throw new RunFailure(request.place() + ": the request cannot be sent: " + e.getMessage(), e);
        }
        CompletableFuture<Testbed.Reply> reply = exchange.handle((response, failure) -> failure == null
                ? new Testbed.Reply(response.statusCode(), response.body())
                : new Testbed.Reply(0, String.valueOf(requireNonNullElse(failure.getCause(), failure))));
        try {
            return clock.await(
                    clock.completeAfter(request.timeout(), reply, new Testbed.Reply(0, "request timed out")));
        } finally {
            // This closes the connection of a request that is still under way.
            exchange.cancel(true);
        }
    }

    private static HttpRequest build(InetSocketAddress to, Testbed.Request request) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(
                URI.create("http://" + to.getHostString() + ":" + to.getPort() + request.path()));
        if (request.body() == null) {
            builder.method(request.method(), HttpRequest.BodyPublishers.noBody());
        } else {
            builder.header("Content-Type", "application/json");
            builder.method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()));
        }
        request.headers().forEach(builder::setHeader);
        return builder.build();
    }
}
