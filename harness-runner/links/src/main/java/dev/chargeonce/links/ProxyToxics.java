package dev.chargeonce.links;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.links.toxic.ToxicSpec;
import dev.chargeonce.links.toxic.ToxicType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The toxics of one proxy, as the control API edits them. */
record ProxyToxics(Port port) {
    record Request(
            @Nullable String name,
            @Nullable String type,
            @Nullable String stream,
            @Nullable Double toxicity,
            @Nullable JsonNode attributes) {}

    /** In Toxiproxy's order: upstream first, then as they were added. */
    List<ToxicSpec> all() {
        return port.toxics().stream()
                .sorted(Comparator.comparing(toxic -> !toxic.upstream()))
                .toList();
    }

    ToxicSpec get(String name) {
        return find(name).orElseThrow(() -> new ApiError(404, "toxic not found"));
    }

    ToxicSpec add(Request request) {
        String stream =
                Objects.requireNonNullElse(request.stream(), "downstream").toLowerCase(Locale.ROOT);
        if (!stream.equals("upstream") && !stream.equals("downstream")) {
            throw new ApiError(400, "stream was invalid, can be either upstream or downstream");
        }
        ToxicType type = Optional.ofNullable(request.type())
                .flatMap(ToxicType::named)
                .orElseThrow(() -> new ApiError(400, "invalid toxic type"));
        String name =
                request.name() == null || request.name().isEmpty() ? type.apiName() + "_" + stream : request.name();
        if (find(name).isPresent()) {
            throw new ApiError(409, "toxic already exists");
        }
        ToxicSpec added = edited(new ToxicSpec(name, type, stream.equals("upstream"), 1, Map.of()), request);
        port.setToxics(Stream.concat(port.toxics().stream(), Stream.of(added)).toList());
        return added;
    }

    ToxicSpec update(String name, Request request) {
        ToxicSpec updated = edited(get(name), request);
        port.setToxics(port.toxics().stream()
                .map(toxic -> toxic.name().equals(name) ? updated : toxic)
                .toList());
        return updated;
    }

    void remove(String name) {
        ToxicSpec removed = get(name);
        port.setToxics(
                port.toxics().stream().filter(toxic -> !toxic.equals(removed)).toList());
    }

    private Optional<ToxicSpec> find(String name) {
        return port.toxics().stream().filter(toxic -> toxic.name().equals(name)).findFirst();
    }

    private static ToxicSpec edited(ToxicSpec toxic, Request request) {
        var attributes = new HashMap<>(toxic.attributes());
        JsonNode given = Objects.requireNonNullElse(request.attributes(), ApiJson.object());
        for (String name : toxic.type().attributes()) {
            if (given.hasNonNull(name)) {
                JsonNode value = given.path(name);
                if (!value.canConvertToExactIntegral() || !value.canConvertToLong()) {
                    throw new ApiError(400, "bad request body: " + name + " must be a whole number, unlike " + value);
                }
                attributes.put(name, value.longValue());
            }
        }
        double toxicity = Objects.requireNonNullElse(request.toxicity(), toxic.toxicity());
        if (!Double.isFinite(toxicity)) {
            throw new ApiError(400, "bad request body: toxicity must be a number from 0 to 1");
        }
        return new ToxicSpec(toxic.name(), toxic.type(), toxic.upstream(), toxicity, attributes);
    }
}
