package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shapes that Stripe's resources share: errors, lists and metadata. */
final class StripeJson {
    private static final String METADATA = "metadata[";

    private StripeJson() {}

    static ObjectNode resource(String object, String id, long createdSeconds) {
        return Reply.object()
                .put("id", id)
                .put("object", object)
                .put("created", createdSeconds)
                .put("livemode", false);
    }

    static long nowSeconds() {
        return Instant.now().getEpochSecond();
    }

    static ObjectNode metadata(Call call) {
        var metadata = Reply.object();
        for (var field : call.parameters().properties()) {
            var name = field.getKey();
            if (name.startsWith(METADATA) && name.endsWith("]")) {
                metadata.set(name.substring(METADATA.length(), name.length() - 1), field.getValue());
            }
        }
        return metadata;
    }

    static Reply page(Call call, Stream<ObjectNode> newestFirst) {
        long limit = Math.min(100, call.positiveOr("limit", 10));
        var items = call.optional("starting_after")
                .map(id -> newestFirst
                        .dropWhile(item -> !item.path("id").asText().equals(id))
                        .skip(1))
                .orElse(newestFirst)
                .limit(limit + 1)
                .toList();
        var page = Reply.object()
                .put("object", "list")
                .put("url", Call.pathOf(call.url()))
                .put("has_more", items.size() > limit);
        page.putArray("data").addAll(items.stream().limit(limit).toList());
        return Reply.ok(page);
    }

    static Refusal missing(String object, String id) {
        return new Refusal(invalid(404, "resource_missing", "No such " + object + ": '" + id + "'"));
    }

    static Reply invalid(int status, @Nullable String code, String message) {
        return error(status, "invalid_request_error", code, message);
    }

    static Reply error(int status, String type, @Nullable String code, String message) {
        return Reply.of(status, Reply.object().set("error", problem(type, code, message)));
    }

    static Reply cardDeclined(@Nullable JsonNode intent) {
        return Reply.of(402, Reply.object().set("error", decline().set("payment_intent", intent)));
    }

    static ObjectNode decline() {
        return problem("card_error", "card_declined", "Your card was declined.").put("decline_code", "generic_decline");
    }

    private static ObjectNode problem(String type, @Nullable String code, String message) {
        return Reply.object().put("type", type).put("code", code).put("message", message);
    }
}
