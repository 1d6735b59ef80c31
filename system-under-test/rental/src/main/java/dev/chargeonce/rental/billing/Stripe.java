package dev.chargeonce.rental.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.support.Json;
import dev.chargeonce.rental.support.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Stripe's API. An IOException means that the result is not known. */
final class Stripe {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final Duration QUICK_RETRY_GAP = Duration.ofMillis(500);
    private static final Duration QUICK_RETRY_WITHIN = Duration.ofSeconds(30);

    /** A 500 that every repeat under the key will get. */
    static final class StoredError extends IOException {
        private static final long serialVersionUID = 1;

        StoredError(String reason) {
            super(reason);
        }
    }

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url = Settings.get("STRIPE_URL");
    private final String secretKey = Settings.get("STRIPE_KEY");

    static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path).build());
    }

    /** Finds an object by its metadata. It lists, because a search lags. */
    Optional<JsonNode> find(String list, String field, UUID value) throws IOException, InterruptedException {
        String after = "";
        while (true) {
            JsonNode page = get(list + "&limit=100" + after);
            for (JsonNode object : page.path("data")) {
                if (object.path("metadata").path(field).asText().equals(value.toString())) {
                    return Optional.of(object);
                }
                after = "&starting_after=" + object.path("id").asText();
            }
            if (!page.path("has_more").asBoolean()) {
                return Optional.empty();
            }
        }
    }

    /** Tries a second time at once, as Stripe's libraries do. A decline gives the declined intent. */
    JsonNode post(String path, String form, Supplier<String> key) throws IOException, InterruptedException {
        long began = System.nanoTime();
        try {
            return postOnce(path, form, key.get());
        } catch (StoredError e) {
            throw e;
        } catch (IOException e) {
            Thread.sleep(QUICK_RETRY_GAP.toMillis());
            if (System.nanoTime() - began > QUICK_RETRY_WITHIN.toNanos()) {
                throw e;
            }
            return postOnce(path, form, key.get());
        }
    }

    private JsonNode postOnce(String path, String form, String key) throws IOException, InterruptedException {
        return send(request(path)
                .header("Idempotency-Key", key)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", "Bearer " + secretKey);
    }

    private JsonNode send(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<String> response = exchange(request);
        int status = response.statusCode();
        if (status == 500 && response.headers().allValues("Stripe-Should-Retry").contains("false")) {
            throw new StoredError("Stripe has stored a 500");
        }
        if (status == 200 || status == 402) {
            JsonNode body = Json.parse(response.body());
            JsonNode object = status == 200 ? body : body.path("error").path("payment_intent");
            if (object.has("object")) {
                return object;
            }
        }
        throw new IOException("Stripe answered " + status);
    }

    /** A request's own timeout would not cover the reply's body. */
    private HttpResponse<String> exchange(HttpRequest request) throws IOException, InterruptedException {
        Future<HttpResponse<String>> response = client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
        try {
            return response.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            response.cancel(true);
            throw new IOException(e);
        }
    }
}
