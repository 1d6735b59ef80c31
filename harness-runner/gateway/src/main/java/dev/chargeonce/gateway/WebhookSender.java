package dev.chargeonce.gateway;

import dev.chargeonce.api.Clock;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes one attempt to deliver a webhook. Its timeout runs on the run's clock, not on the HTTP client's. */
final class WebhookSender {
    private static final int NO_ANSWER = 0;

    private final Clock clock;
    private @Nullable HttpClient client;

    WebhookSender(Clock clock) {
        this.clock = clock;
    }

    /** The answer's status, or 0 if none came. To cancel the result closes the connection. */
    CompletableFuture<Integer> post(URI url, Map<String, String> headers, String body, Duration timeout) {
        var request = HttpRequest.newBuilder(url)
                .header("Content-Type", Reply.CONTENT_TYPE)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        var exchange = client().sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
        var status = new CompletableFuture<Integer>();
        var unusedAnswer = exchange.whenComplete(
                (response, failure) -> status.complete(failure == null ? response.statusCode() : NO_ANSWER));
        var unusedClosing = status.whenComplete((answer, failure) -> exchange.cancel(true));
        return clock.completeAfter(timeout, status, NO_ANSWER);
    }

    /** Made late: it loads the trust store, which would slow every start. */
    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .build();
        }
        return client;
    }
}
