package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A JSON answer. */
record Reply(int status, String body, boolean replayed) {
    static final String CONTENT_TYPE = "application/json; charset=utf-8";

    static Reply of(int status, JsonNode body) {
        return new Reply(status, body.toString(), false);
    }

    static Reply ok(JsonNode body) {
        return of(200, body);
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    Reply asReplay() {
        return new Reply(status, body, true);
    }
}
