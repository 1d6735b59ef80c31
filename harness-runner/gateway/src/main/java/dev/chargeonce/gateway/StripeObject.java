package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of Stripe's resources. It stores the fields that calls set, and works the rest out when it is shown. */
abstract class StripeObject {
    final ObjectNode fields;

    private Instant searchLagsUntil = Instant.MIN;
    private @Nullable JsonNode staleEntry;

    StripeObject(String type, String id, Instant created) {
        fields = Json.object()
                .put("id", id)
                .put("object", type)
                .put("created", created.getEpochSecond())
                .put("livemode", false);
        fields.putObject("metadata");
    }

    /** Adds the fields that are worked out. */
    abstract ObjectNode complete(ObjectNode stored);

    /** A field that is there only if a call expands it. */
    Optional<JsonNode> included(String name) {
        return Optional.empty();
    }

    final ObjectNode json() {
        return complete(fields.deepCopy());
    }

    final Reply reply() {
        return Reply.ok(json());
    }

    final String id() {
        return fields.path("id").asText();
    }

    final String type() {
        return fields.path("object").asText();
    }

    /** Cheap for a stored field, as a list looks at every object. */
    final JsonNode value(String name) {
        return fields.has(name) ? fields.path(name) : json().path(name);
    }

    @Nullable
    final String text(String name) {
        return fields.path(name).textValue();
    }

    /** Takes the metadata and these fields from the call. As at Stripe, an empty value unsets. */
    final void update(Call call, String... names) {
        for (var name : names) {
            if (call.parameters().has(name) || !fields.has(name)) {
                fields.put(name, call.orNull(name));
            }
        }
        var metadata = fields.withObjectProperty("metadata");
        if (call.parameters().has("metadata")) {
            metadata.removeAll();
        }
        for (var field : call.within("metadata").parameters().properties()) {
            if (field.getValue().asText().isEmpty()) {
                metadata.remove(field.getKey());
            } else {
                metadata.set(field.getKey(), field.getValue());
            }
        }
    }

    final void takeMethodTypes(Call call) {
        var types = call.list("payment_method_types");
        (types.isEmpty() ? List.of("card") : types).forEach(fields.putArray("payment_method_types")::add);
    }

    /** @param stale what a search goes by until then; null hides the object from it */
    final void lagInSearch(Instant until, @Nullable JsonNode stale) {
        searchLagsUntil = until;
        staleEntry = stale;
    }

    /** The object's fields as the search index has them. Empty if it is not there yet. */
    Optional<Function<String, JsonNode>> indexed(Instant now) {
        return now.isBefore(searchLagsUntil)
                ? Optional.ofNullable(staleEntry).map(stale -> stale::path)
                : Optional.of(this::value);
    }
}
