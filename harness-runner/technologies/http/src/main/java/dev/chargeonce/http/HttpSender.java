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
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Sends the client's requests, each once. */
public final class HttpSender {
    /** Less than any server keeps an idle connection. It would close one just as the next request comes, after a stride. */
    private static final Duration MOST_SKIPPED_IN_A_CONNECTIONS_LIFE = Duration.ofSeconds(10);

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "http-sender");
        thread.setDaemon(true);
        return thread;
    });
    private HttpClient http = newClient();
    private Duration skippedAtItsStart = Duration.ZERO;

    private HttpClient newClient() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .executor(threads)
                .build();
    }

    /** For when a server's clock has jumped. The old connections go with their client, once that is collected. */
    public synchronized void useNewConnections() {
        http = newClient();
    }

    private synchronized HttpClient client(Duration skipped) {
        if (skipped.minus(skippedAtItsStart).compareTo(MOST_SKIPPED_IN_A_CONNECTIONS_LIFE) > 0) {
            skippedAtItsStart = skipped;
            useNewConnections();
        }
        return http;
    }

    public Testbed.Reply send(InetSocketAddress to, Testbed.Request request, Clock clock) {
        CompletableFuture<HttpResponse<String>> exchange;
        try {
            exchange = client(clock.skipped()).sendAsync(build(to, request), HttpResponse.BodyHandlers.ofString());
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
