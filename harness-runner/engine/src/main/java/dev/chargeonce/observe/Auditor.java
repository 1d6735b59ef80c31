package dev.chargeonce.observe;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.InvariantChecked;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.steps.Tracker;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.system.Books;
import dev.chargeonce.system.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the system file's queries on the system's own tables. */
public record Auditor(Books books, Databases databases, Tracker tracker, Recorder recorder) {
    private static final int MOST_ROWS_SHOWN = 5;

    /** How a key stands now. The values are the key, its amount, and all that its flow has captured. */
    public Standing standing(Map<String, Object> values) {
        return Standing.of(orders(values).stream()
                .map(order -> books.standingOf(status(order)))
                .toList());
    }

    /** By the system's books or, if the system file shows none, by its calls to the gateway. */
    public long refundsMade(Key key, Map<String, Object> values) {
        if (books.refunds() == null) {
            return tracker.traceOf(key).stream()
                    .map(Trace.Entry::name)
                    .filter(name ->
                            name.kind() == StepKind.CALL && name.subject().equals("refund"))
                    .count();
        }
        return orders(values).stream()
                .flatMap(order -> numbers(books.refunds(), parameters(values, order)))
                .count();
    }

    /** Records what the books say of a key. */
    public Observed observe(Key key, Map<String, Object> values) {
        List<Observed.Order> orders = new ArrayList<>();
        List<Amount> payments = new ArrayList<>();
        List<Amount> refunds = new ArrayList<>();
        Map<String, Observed.Count> effects = new LinkedHashMap<>();
        for (Map<String, String> order : orders(values)) {
            orders.add(new Observed.Order(status(order), books.standingOf(status(order))));
            order.values().forEach(column -> tracker.capture(key, column));
            Map<String, Object> parameters = parameters(values, order);
            numbers(books.payments(), parameters).map(Amount::new).forEach(payments::add);
            numbers(books.refunds(), parameters).map(Amount::new).forEach(refunds::add);
            for (Books.Effect effect : books.effects()) {
                var count = new Observed.Count(sum(effect.done(), parameters), sum(effect.undone(), parameters));
                effects.merge(
                        effect.name(),
                        count,
                        (one, other) -> new Observed.Count(one.done() + other.done(), one.undone() + other.undone()));
            }
        }
        Observed observed = new Observed(recorder.nowMs(), key, orders, payments, refunds, effects);
        recorder.record(now -> observed);
        return observed;
    }

    public void checkInvariants() {
        books.invariants().forEach((name, query) -> {
            List<String> rows = databases.run(query, Map.of()).stream()
                    .limit(MOST_ROWS_SHOWN)
                    .map(Object::toString)
                    .toList();
            recorder.record(now -> new InvariantChecked(now, name, rows));
        });
    }

    /** A query by an id that the client was never given can find no order. */
    private List<Map<String, String>> orders(Map<String, Object> values) {
        return values.keySet().containsAll(books.outcome().parameters())
                ? databases.run(books.outcome(), values)
                : List.of();
    }

    private static Map<String, Object> parameters(Map<String, Object> values, Map<String, String> order) {
        Map<String, Object> parameters = new HashMap<>(values);
        parameters.putAll(order);
        return parameters;
    }

    private static String status(Map<String, String> order) {
        return order.values().iterator().next();
    }

    private long sum(@Nullable Query query, Map<String, Object> parameters) {
        return numbers(query, parameters).mapToLong(Long::longValue).sum();
    }

    private Stream<Long> numbers(@Nullable Query query, Map<String, Object> parameters) {
        return query == null ? Stream.of() : databases.numbers(query, parameters).stream();
    }
}
