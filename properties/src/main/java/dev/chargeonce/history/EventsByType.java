package dev.chargeonce.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/** Events in their order. Properties ask for those of one type many times over, so each type has a list of its own. */
final class EventsByType {
    private final IdentityHashMap<Class<?>, List<Event>> lists = new IdentityHashMap<>(8);

    void add(Event event) {
        lists.computeIfAbsent(event.getClass(), any -> new ArrayList<>()).add(event);
    }

    @SuppressWarnings("unchecked") // Each list has only events of its key's class.
    <E extends Event> List<E> all(Class<E> type) {
        if (type.isInterface()) {
            throw new IllegalArgumentException(type + " is not one type of event");
        }
        List<Event> found = lists.get(type);
        return found == null ? List.of() : Collections.unmodifiableList((List<E>) found);
    }
}
