package dev.chargeonce.links;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A plain HTTP client of a control API. */
record Api(URI url) {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(int status, String body) {
        JsonNode json() throws IOException {
            return JSON.readTree(body.isEmpty() ? "null" : body);
        }
    }

    /** Single quotes in the body stand for double ones. */
    Answer send(String method, String path, String body, String... headers) throws Exception {
        var request = HttpRequest.newBuilder(url.resolve(path))
                .timeout(Duration.ofMillis(Peer.PATIENCE_MILLIS))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        if (headers.length > 0) {
            request.headers(headers);
        }
        var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), response.body());
    }

    JsonNode get(String path) throws Exception {
        return send("GET", path, "").json();
    }
}
