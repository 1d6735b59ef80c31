package dev.chargeonce.properties;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.History;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * In one topic, an aggregate's events first appear in the order of their commits, where those did not overlap. Those of one
 * commit keep the order of their inserts. Where rows name no aggregate, the records that share a key are one.
 */
final class InOrder extends OutboxProperty {

    /** Log positions and offsets can be compared only within one stack, and on one server. */
    private record Sequence(
            int stack,
            String outbox,
            Object aggregate,
            @Nullable String broker,
            String topic) {}

    private record Appearance(RowCommitted row, Published record) {}

    @Override
    public String name() {
        return "in-order";
    }

    @Override
    Symptom.Kind symptomKind() {
        return Symptom.Kind.EVENT_OUT_OF_ORDER;
    }

    @Override
    public Verdict check(History history) {
        OutboxRows outboxes = new OutboxRows(history);
        Map<Sequence, List<Appearance>> sequences = new LinkedHashMap<>();
        for (Published record : history.all(Published.class)) {
            RowCommitted row = outboxes.sourceOf(record).orElse(null);
            Object aggregate = row == null || row.aggregate() == null ? record.recordKey() : row.aggregate();
            if (row != null && aggregate != null) {
                sequences
                        .computeIfAbsent(
                                new Sequence(
                                        history.stackOf(row), row.outbox(), aggregate, record.server(), record.topic()),
                                any -> new ArrayList<>())
                        .add(new Appearance(row, record));
            }
        }
        if (sequences.isEmpty() && !history.all(Published.class).isEmpty()) {
            return new Verdict.NotChecked(
                    history.all(Published.class).stream()
                                    .anyMatch(
                                            record -> outboxes.sourceOf(record).isPresent())
                            ? "no outbox row names an aggregate, and no record of one has a key"
                            : "no record can be traced to one outbox row");
        }
        List<Violation> violations = sequences.values().stream()
                .flatMap(sequence -> comparableParts(history, sequence).stream())
                .flatMap(part -> firstOvertaking(history, part).stream())
                .toList();
        return Verdict.of(violations, sequences.size(), "aggregates");
    }

    /** Under a skewed clock, timestamps say nothing of the order in which records of two partitions were sent. */
    private static Collection<List<Appearance>> comparableParts(History history, List<Appearance> sequence) {
        boolean skewed = sequence.stream()
                .flatMap(each -> history.storyOf(each.row.ids()).stream())
                .map(story -> history.caseNamed(story.opened().caseName()))
                .anyMatch(planned -> planned.actions().contains(CasePlanned.SKEW_CLOCK));
        return skewed
                ? sequence.stream()
                        .collect(groupingBy(each -> each.record.partition(), TreeMap::new, toList()))
                        .values()
                : List.of(sequence);
    }

    private Optional<Violation> firstOvertaking(History history, List<Appearance> sequence) {
        // Offsets order one partition only; across several, the producer's clock is all there is.
        boolean onePartition = sequence.stream()
                        .map(each -> each.record.partition())
                        .distinct()
                        .count()
                == 1;
        sequence.sort(Comparator.comparingLong(each -> onePartition ? each.record.offset() : each.record.timestamp()));
        Set<String> seen = new HashSet<>();
        Map<Long, RowCommitted> lastOfTransaction = new HashMap<>();
        RowCommitted lastBegun = sequence.get(0).row;
        for (Appearance each : sequence) {
            RowCommitted row = each.row;
            if (!seen.add(row.eventId())) {
                continue;
            }
            RowCommitted sibling = lastOfTransaction.put(row.commitPosition(), row);
            if (sibling != null && sibling.rowPosition() > row.rowPosition()) {
                return Optional.of(overtook(history, sibling, each));
            }
            if (lastBegun.beginPosition() >= row.commitPosition()) {
                return Optional.of(overtook(history, lastBegun, each));
            }
            lastBegun = row.beginPosition() > lastBegun.beginPosition() ? row : lastBegun;
        }
        return Optional.empty();
    }

    private Violation overtook(History history, RowCommitted later, Appearance earlier) {
        return violation(
                history,
                earlier.row.ids(),
                earlier.record.atMs(),
                earlier.row.outbox(),
                "event " + later.eventId() + " overtook the earlier event " + earlier.row.eventId() + " in "
                        + earlier.record.topic());
    }
}
