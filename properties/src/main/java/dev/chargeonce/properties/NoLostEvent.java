package dev.chargeonce.properties;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.History;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Every committed outbox row reaches the broker. */
final class NoLostEvent extends OutboxProperty {

    @Override
    public String name() {
        return "no-lost-event";
    }

    @Override
    public Verdict check(History history) {
        Set<String> published = history.all(Published.class).stream()
                .flatMap(record -> Stream.ofNullable(record.eventId()))
                .collect(toSet());
        List<RowCommitted> rows = history.beforeLastRest(RowCommitted.class);
        List<Violation> violations = rows.stream()
                .filter(row -> !published.contains(row.eventId()))
                .map(row -> violation(
                        history,
                        row.ids(),
                        row.atMs(),
                        "event " + row.eventId() + " was committed to " + row.outbox() + " and never published"))
                .toList();
        return Verdict.of(violations, rows.size(), "outbox rows");
    }
}
