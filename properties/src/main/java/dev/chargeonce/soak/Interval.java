package dev.chargeonce.soak;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The events between two rests, parted into those of the interval's own keys and those of older keys. */
public record Interval(History history, List<Event> ofOldKeys) {
    public static Interval of(RunStarted run, List<Event> events) {
        Set<Key> own = events.stream()
                .filter(KeyOpened.class::isInstance)
                .map(event -> ((KeyOpened) event).key())
                .collect(toSet());
        List<Event> current = new ArrayList<>(List.of(run));
        List<Event> old = new ArrayList<>();
        for (Event event : events) {
            if (event instanceof Event.OfKey about && !own.contains(about.key())) {
                old.add(event);
            } else if (!(event instanceof RunStarted)) {
                current.add(event instanceof RoundEnded round ? round.only(own) : event);
            }
        }
        return new Interval(new History(current), old);
    }
}
