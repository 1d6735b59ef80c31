package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;

/** A JSON answer. */
record Reply(int status, String body, Map<String, String> headers) {
    static final String CONTENT_TYPE = "application/json; charset=utf-8";

    static Reply of(int status, JsonNode body) {
        return new Reply(status, body.toString(), Map.of());
    }

    static Reply ok(JsonNode body) {
        return of(200, body);
    }

    boolean succeeded() {
        return status / 100 == 2;
    }

    Reply withHeader(String name, String value) {
        var more = new HashMap<>(headers);
        more.put(name, value);
        return new Reply(status, body, Map.copyOf(more));
    }

    Reply withBody(String other) {
        return new Reply(status, other, headers);
    }
}
