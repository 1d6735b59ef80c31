package dev.chargeonce.rental.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A JSON server. A failure that is not a {@link Refusal} is a 503, which the caller may retry. */
public final class Web {
    private static final Logger LOG = LoggerFactory.getLogger(Web.class);
    private static final String ID = "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})";

    /** Gives the body of a 200. */
    public interface Handler {
        JsonNode handle(Request request) throws Exception;
    }

    /** A request whose path has matched. */
    public record Request(Matcher path, Headers headers, String body) {
        public UUID id() {
            return UUID.fromString(path.group(1));
        }

        public String header(String name) {
            String value = headers.getFirst(name);
            if (value == null) {
                throw new Refusal(400, "The header " + name + " is missing");
            }
            return value;
        }

        public JsonNode json() {
            try {
                return Json.parse(body);
            } catch (JsonProcessingException e) {
                throw new Refusal(400, "The body is not JSON: " + e.getOriginalMessage());
            }
        }
    }

    private record Route(Pattern line, Handler handler) {}

    private final List<Route> routes = new ArrayList<>();

    /** The line is a method and a path, in which {id} stands for a UUID. */
    public void on(String line, Handler handler) {
        routes.add(new Route(Pattern.compile(line.replace("{id}", ID)), handler));
    }

    public void start() throws IOException {
        on("GET /ready", request -> Json.object());
        HttpServer server = HttpServer.create(
                new InetSocketAddress(Settings.get("HOST"), Integer.parseInt(Settings.get("PORT"))), 256);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", this::serve);
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        int status = 200;
        JsonNode reply;
        try {
            reply = route(exchange);
        } catch (Refusal refusal) {
            status = refusal.status;
            reply = Json.object().put("error", refusal.getMessage());
        } catch (Exception e) {
            LOG.warn("{} failed: {}", exchange.getRequestURI(), e.toString());
            status = 503;
            reply = Json.object().put("error", "Try again");
        }
        try (exchange) {
            byte[] bytes = reply.toString().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private JsonNode route(HttpExchange exchange) throws Exception {
        String line =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        for (Route route : routes) {
            Matcher path = route.line().matcher(line);
            if (path.matches()) {
                return route.handler().handle(new Request(path, exchange.getRequestHeaders(), body));
            }
        }
        throw new Refusal(404, "There is no " + line);
    }
}
