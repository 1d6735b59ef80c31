package dev.chargeonce.gateway;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The newest values by id. It forgets the oldest, so that memory stays flat through a soak. */
final class Recent<V> {
    static final int CAPACITY = 50_000;

    private final Map<String, V> values = new LinkedHashMap<>();

    synchronized void put(String id, V value) {
        values.put(id, value);
        if (values.size() > CAPACITY) {
            values.remove(values.keySet().iterator().next());
        }
    }

    synchronized Optional<V> find(String id) {
        return Optional.ofNullable(values.get(id));
    }

    synchronized void remove(String id) {
        values.remove(id);
    }

    synchronized boolean removeIf(Predicate<V> unwanted) {
        return values.values().removeIf(unwanted);
    }

    synchronized List<V> newestFirst() {
        var all = new ArrayList<>(values.values());
        Collections.reverse(all);
        return all;
    }
}
