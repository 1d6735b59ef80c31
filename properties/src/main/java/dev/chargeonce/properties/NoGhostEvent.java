package dev.chargeonce.properties;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.History;
import java.util.List;
import java.util.Set;

/** Every published event has a committed row. */
final class NoGhostEvent extends OutboxProperty {

    @Override
    public String name() {
        return "no-ghost-event";
    }

    @Override
    public Verdict check(History history) {
        Set<String> committed = history.all(RowCommitted.class).stream()
                .map(RowCommitted::eventId)
                .collect(toSet());
        List<Published> records = history.beforeLastRest(Published.class);
        List<Violation> violations = records.stream()
                .filter(record -> !committed.contains(record.eventId()))
                .map(record -> violation(
                        history,
                        record.ids(),
                        record.atMs(),
                        record.topic(),
                        (record.eventId() == null ? "a record with no event id" : "event " + record.eventId())
                                + " is in " + record.topic() + " but no outbox row was committed for it"))
                .toList();
        return Verdict.of(violations, records.size(), "records");
    }
}
