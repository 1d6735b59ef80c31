package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects of one type, and the routes that read them. */
final class StripeStore<T extends StripeObject> {
    private static final int LARGEST_PAGE = 100;
    private static final int USUAL_PAGE = 10;

    private final String type;
    private final Recent<T> byId = new Recent<>();

    StripeStore(String type) {
        this.type = type;
    }

    T add(T object) {
        byId.put(object.id(), object);
        return object;
    }

    void remove(String id) {
        byId.remove(id);
    }

    Optional<T> find(String id) {
        return byId.find(id);
    }

    T get(String id) {
        return find(id).orElseThrow(() -> StripeErrors.missing(type, id));
    }

    /** @param filters the fields that a parameter of the same name must equal */
    Reply list(Call call, String... filters) {
        var all = byId.newestFirst();
        var before = call.optional("ending_before");
        if (before.isPresent()) {
            Collections.reverse(all);
        }
        Predicate<T> wanted = createdWithin(call);
        for (var name : filters) {
            var value = call.orNull(name);
            if (value != null) {
                wanted = wanted.and(object -> value.equals(object.value(name).asText()));
            }
        }
        var found = after(before.or(() -> call.optional("starting_after")), all)
                .filter(wanted)
                .limit(limit(call) + 1)
                .toList();
        var shown = found.stream()
                .limit(limit(call))
                .map(StripeObject::json)
                .collect(Collectors.toCollection(ArrayList::new));
        if (before.isPresent()) {
            Collections.reverse(shown);
        }
        return Reply.ok(listOf(Call.pathOf(call.url()), shown).put("has_more", found.size() > shown.size()));
    }

    /** As at Stripe, it matches what the index has, and shows the objects as they are now. */
    Reply search(Call call, Instant now, Set<String> searchable) {
        var query = StripeQuery.parse(call.required("query"), searchable);
        var found = after(call.optional("page"), byId.newestFirst())
                .filter(object -> object.indexed(now).filter(query).isPresent())
                .limit(limit(call) + 1)
                .toList();
        var shown = found.stream().limit(limit(call)).map(StripeObject::json).toList();
        boolean more = found.size() > shown.size();
        return Reply.ok(listOf(Call.pathOf(call.url()), shown)
                .put("object", "search_result")
                .put("has_more", more)
                .put("next_page", more ? found.get(shown.size() - 1).id() : null));
    }

    static ObjectNode listOf(String url, List<? extends JsonNode> items) {
        var list = Json.object().put("object", "list").put("url", url).put("has_more", false);
        list.putArray("data").addAll(items);
        return list;
    }

    private Stream<T> after(Optional<String> cursor, List<T> all) {
        return cursor.map(id -> all.stream().skip(all.indexOf(get(id)) + 1L)).orElseGet(all::stream);
    }

    private static long limit(Call call) {
        return Math.min(LARGEST_PAGE, call.positiveOr("limit", USUAL_PAGE));
    }

    private Predicate<T> createdWithin(Call call) {
        BiFunction<String, Long, Long> bound =
                (name, absent) -> call.optional(name).isPresent() ? call.whole(name) : absent;
        long first = Math.max(
                bound.apply("created", 0L),
                Math.max(bound.apply("created[gte]", 0L), bound.apply("created[gt]", -1L) + 1));
        long last = Math.min(
                bound.apply("created", Long.MAX_VALUE),
                Math.min(bound.apply("created[lte]", Long.MAX_VALUE), bound.apply("created[lt]", Long.MAX_VALUE) - 1));
        return object -> {
            long created = object.value("created").asLong();
            return first <= created && created <= last;
        };
    }
}
