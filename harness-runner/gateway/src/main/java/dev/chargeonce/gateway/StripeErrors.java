package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** Stripe's errors. */
final class StripeErrors {
    private StripeErrors() {}

    static Refusal missing(String type, String id) {
        return new Refusal(invalid(404, "resource_missing", "No such " + type + ": '" + id + "'"));
    }

    static Reply invalid(int status, @Nullable String code, String message) {
        return error(status, "invalid_request_error", code, message);
    }

    static Reply error(int status, String type, @Nullable String code, String message) {
        return Reply.of(status, Json.object().set("error", problem(type, code, message)));
    }

    /** It carries the intent, which is how a client learns that an earlier try went through. */
    static Reply unexpectedState(StripeObject intent, String verb) {
        var json = intent.json();
        var message = "This %s cannot be %s because it has a status of %s."
                .formatted(intent.type(), verb, json.path("status").asText());
        var problem = problem("invalid_request_error", intent.type() + "_unexpected_state", message);
        return Reply.of(400, Json.object().set("error", problem.set(intent.type(), json)));
    }

    static Reply declined(ObjectNode problem, StripeObject intent) {
        return Reply.of(402, Json.object().set("error", problem.deepCopy().set(intent.type(), intent.json())));
    }

    static Reply declined(ObjectNode problem) {
        return Reply.of(402, Json.object().set("error", problem));
    }

    static ObjectNode problem(String type, @Nullable String code, String message) {
        return Json.object().put("type", type).put("code", code).put("message", message);
    }
}
