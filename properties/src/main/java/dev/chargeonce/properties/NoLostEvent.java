package dev.chargeonce.properties;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every committed outbox row reaches the broker. Rows that share an id need a record each. */
final class NoLostEvent extends OutboxProperty {
    @Override
    public String name() {
        return "no-lost-event";
    }

    @Override
    public Verdict check(History history) {
        Map<String, List<Published>> records = new HashMap<>();
        for (Published record : history.all(Published.class)) {
            if (record.eventId() != null) {
                records.computeIfAbsent(record.eventId(), any -> new ArrayList<>(1))
                        .add(record);
            }
        }
        List<RowCommitted> rows = history.beforeLastRest(RowCommitted.class);
        Map<String, List<RowCommitted>> rowsById =
                rows.stream().collect(groupingBy(RowCommitted::eventId, LinkedHashMap::new, toList()));
        // Until the end, the record that a copy seems to stand in for may still be on its way.
        boolean copiesCount = history.all(RunEnded.class).isEmpty() || sendsEqualRecords(history, rowsById, records);

        List<Violation> violations = new ArrayList<>();
        rowsById.forEach((id, alike) -> {
            List<Published> sent = records.getOrDefault(id, List.of());
            long published = copiesCount || alike.size() == 1 ? sent.size() : distinct(sent);
            if (published < alike.size()) {
                RowCommitted row = alike.get((int) published);
                violations.add(violation(
                        history,
                        row.ids(),
                        row.atMs(),
                        row.outbox(),
                        "event " + id + " was committed to " + row.outbox()
                                + (published == 0
                                        ? " and never published"
                                        : " in " + alike.size() + " rows, and only " + published
                                                + " of them reached the broker")));
            }
        });
        return Verdict.of(violations, rows.size(), "outbox rows");
    }

    /** Whether different rows gave equal records with no fault. If they never do, an equal record is a copy. */
    private static boolean sendsEqualRecords(
            History history, Map<String, List<RowCommitted>> rowsById, Map<String, List<Published>> records) {
        return rowsById.entrySet().stream()
                .filter(rows -> rows.getValue().size() > 1)
                .anyMatch(rows -> {
                    List<Published> sent = records.getOrDefault(rows.getKey(), List.of());
                    return sent.size() >= rows.getValue().size()
                            && distinct(sent) < rows.getValue().size()
                            && history.storyOf(rows.getValue().get(0).ids())
                                    .filter(story ->
                                            !story.all(FaultFired.class).isEmpty())
                                    .isEmpty();
                });
    }

    private static long distinct(List<Published> records) {
        return records.stream()
                .<Object>map(record -> requireNonNullElse(record.content(), record))
                .distinct()
                .count();
    }
}
