package dev.chargeonce.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Json;
import dev.chargeonce.system.Placeholders;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fills in a request of the system file and sends it once. */
public final class Sender {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int LONGEST_EXCERPT = 300;

    /** With {@code status} 0 no answer came, and the body says why. */
    public record Reply(int status, String body) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** Carries out set-up or an operator's work, which must succeed. Captured values are added to {@code values}. */
    public void perform(List<Instruction> instructions, Map<String, Object> values, Deployment deployment) {
        for (Instruction instruction : instructions) {
            if (instruction instanceof Instruction.Update update) {
                deployment.commitLog().runOwn(update.query(), values);
            } else if (instruction instanceof Instruction.Request request) {
                Reply reply = send(
                        request,
                        false,
                        values,
                        deployment,
                        deployment.system().timers().settles());
                if (reply.status / 100 != 2 && !request.accepts().contains(reply.status)) {
                    throw failure(request, reply, "it must succeed");
                }
                values.putAll(captures(request, reply));
            }
        }
    }

    public Reply send(
            Instruction.Request request,
            boolean otherBody,
            Map<String, Object> values,
            Deployment deployment,
            Duration timeout) {
        try {
            if (request.isRecord()) {
                return produce(request, values, deployment);
            }
            HttpResponse<String> response = http.send(
                    build(request, otherBody, values, deployment)
                            .timeout(timeout)
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.body());
        } catch (IOException e) {
            return new Reply(0, e.toString());
        } catch (IllegalArgumentException e) {
            throw new RunFailure(request.place() + ": the request cannot be sent: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunFailure("interrupted", e);
        }
    }

    private static Reply produce(Instruction.Request request, Map<String, Object> values, Deployment deployment)
            throws JsonProcessingException {
        UnaryOperator<String> fill = template -> Placeholders.fill(template, name -> String.valueOf(values.get(name)));
        Map<String, String> headers = new LinkedHashMap<>(request.headers());
        headers.replaceAll((name, value) -> fill.apply(value));
        deployment
                .broker()
                .orElseThrow()
                .enter(
                        request.address().path(),
                        request.recordKey() == null ? null : fill.apply(request.recordKey()),
                        request.body() == null ? null : body(request, false, values),
                        headers);
        return new Reply(HttpURLConnection.HTTP_ACCEPTED, "");
    }

    static Map<String, String> captures(Instruction.Request request, Reply reply) {
        Map<String, String> captured = whatThereIs(request, reply);
        request.captures().forEach((name, path) -> {
            if (!captured.containsKey(name)) {
                throw failure(request, reply, "there is no " + path.getPath() + " to capture as '" + name + "'");
            }
        });
        return captured;
    }

    /** For a reply that may rightly lack some of its captures, as that of a declined order does. */
    public static Map<String, String> whatThereIs(Instruction.Request request, Reply reply) {
        Map<String, String> captured = new LinkedHashMap<>();
        request.captures()
                .forEach((name, path) -> Json.find(reply.body, path).ifPresent(value -> captured.put(name, value)));
        return captured;
    }

    public static RunFailure failure(Instruction.Request request, Reply reply, String problem) {
        return new RunFailure(request.place() + ": " + request.method() + " "
                + request.address().path() + " got "
                + (reply.status == 0 ? "no answer" : reply.status) + ", and " + problem + ": "
                + StringUtils.abbreviate(Secrets.scrub(reply.body), LONGEST_EXCERPT));
    }

    private static HttpRequest.Builder build(
            Instruction.Request request, boolean otherBody, Map<String, Object> values, Deployment deployment)
            throws JsonProcessingException {
        Function<String, String> text = name -> String.valueOf(values.get(name));
        String path = Placeholders.fill(
                request.address().path(),
                text.andThen(value -> URLEncoder.encode(value, UTF_8).replace("+", "%20")));
        HttpRequest.Builder builder = HttpRequest.newBuilder(
                URI.create(deployment.urlOf(request.address().service()) + path));
        if (request.body() == null) {
            builder.method(request.method(), HttpRequest.BodyPublishers.noBody());
        } else {
            builder.header("Content-Type", "application/json");
            builder.method(request.method(), HttpRequest.BodyPublishers.ofString(body(request, otherBody, values)));
        }
        request.headers().forEach((name, value) -> builder.setHeader(name, Placeholders.fill(value, text)));
        return builder;
    }

    private static String body(Instruction.Request request, boolean other, Map<String, Object> values)
            throws JsonProcessingException {
        JsonNode body = JSON.valueToTree(fill(request.body(), values));
        if (other) {
            body = JSON.readerForUpdating(body).readValue(JSON.writeValueAsString(fill(request.otherBody(), values)));
        }
        return body.isTextual() ? body.asText() : body.toString();
    }

    /** A text that is one placeholder and nothing else takes the value's own type, so an amount is sent as a number. */
    private static @Nullable Object fill(@Nullable Object template, Map<String, Object> values) {
        if (template instanceof String text) {
            return Placeholders.whole(text)
                    .map(values::get)
                    .orElseGet(() -> Placeholders.fill(text, name -> String.valueOf(values.get(name))));
        }
        if (template instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> filled = new LinkedHashMap<>();
            fields.forEach((name, value) -> filled.put(name, fill(value, values)));
            return filled;
        }

        return template instanceof List<?> items
                ? items.stream().map(item -> fill(item, values)).toList()
                : template;
    }
}
