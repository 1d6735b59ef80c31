package dev.chargeonce.links;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes of Toxiproxy's control API. */
final class ControlApi {
    /** The release whose API this follows. */
    private static final String VERSION = "2.12.0";

    private static final Reply NO_CONTENT = new Reply(204, null);

    record Reply(int status, @Nullable JsonNode body) {}

    private final Proxies proxies;

    ControlApi(Proxies proxies) {
        this.proxies = proxies;
    }

    Reply answer(String method, String uri, String body) {
        try {
            return route(method, segments(uri), body);
        } catch (ApiError e) {
            return error(e.status(), e);
        } catch (RuntimeException e) {
            return error(500, e);
        }
    }

    private Reply route(String method, List<String> path, String body) {
        var shape = new ArrayList<>(path);
        for (int name = 1; name < shape.size(); name += 2) {
            shape.set(name, "*");
        }
        return switch (String.join("/", shape)) {
            case "version" ->
                only("GET", method, () -> new Reply(200, ApiJson.object().put("version", VERSION)));
            case "reset" -> only("POST", method, this::reset);
            case "populate" -> only("POST", method, () -> populate(body));
            case "proxies" -> allProxies(method, body);
            case "proxies/*" -> oneProxy(method, path.get(1), body);
            case "proxies/*/toxics" ->
                allToxics(method, proxies.get(path.get(1)).toxics(), body);
            case "proxies/*/toxics/*" ->
                oneToxic(method, proxies.get(path.get(1)).toxics(), path.get(3), body);
            default -> throw new ApiError(404, "page not found");
        };
    }

    private Reply reset() {
        proxies.reset();
        return NO_CONTENT;
    }

    private Reply populate(String body) {
        ObjectNode reply = ApiJson.object();
        ArrayNode made = reply.putArray("proxies");
        proxies.populate(Arrays.asList(ApiJson.read(body, Proxies.Request[].class)))
                .forEach(proxy -> made.add(ApiJson.of(proxy)));
        return new Reply(201, reply);
    }

    private Reply allProxies(String method, String body) {
        if (method.equals("POST")) {
            return new Reply(201, ApiJson.of(proxies.create(ApiJson.read(body, Proxies.Request.class))));
        }
        return only("GET", method, () -> {
            ObjectNode byName = ApiJson.object();
            proxies.all().forEach(proxy -> byName.set(proxy.port().name(), ApiJson.of(proxy)));
            return new Reply(200, byName);
        });
    }

    private Reply oneProxy(String method, String name, String body) {
        return switch (method) {
            case "POST", "PATCH" ->
                new Reply(200, ApiJson.of(proxies.update(name, ApiJson.read(body, Proxies.Request.class))));
            case "DELETE" -> {
                proxies.delete(name);
                yield NO_CONTENT;
            }
            default -> only("GET", method, () -> new Reply(200, ApiJson.of(proxies.get(name))));
        };
    }

    private static Reply allToxics(String method, ProxyToxics toxics, String body) {
        return method.equals("POST")
                ? new Reply(200, ApiJson.of(toxics.add(ApiJson.read(body, ProxyToxics.Request.class))))
                : only("GET", method, () -> new Reply(200, ApiJson.of(toxics)));
    }

    private static Reply oneToxic(String method, ProxyToxics toxics, String name, String body) {
        return switch (method) {
            case "POST", "PATCH" ->
                new Reply(200, ApiJson.of(toxics.update(name, ApiJson.read(body, ProxyToxics.Request.class))));
            case "DELETE" -> {
                toxics.remove(name);
                yield NO_CONTENT;
            }
            default -> only("GET", method, () -> new Reply(200, ApiJson.of(toxics.get(name))));
        };
    }

    private static Reply only(String allowed, String method, Supplier<Reply> reply) {
        if (!method.equals(allowed)) {
            throw new ApiError(405, "method not allowed");
        }
        return reply.get();
    }

    private static List<String> segments(String uri) {
        try {
            return Stream.of(new QueryStringDecoder(uri).path().split("/", -1))
                    .skip(1)
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new ApiError(400, "bad path: " + e.getMessage());
        }
    }

    private static Reply error(int status, RuntimeException cause) {
        return new Reply(
                status, ApiJson.object().put("error", cause.getMessage()).put("status", status));
    }
}
