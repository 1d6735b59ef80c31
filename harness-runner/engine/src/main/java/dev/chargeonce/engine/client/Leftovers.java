package dev.chargeonce.engine.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.chargeonce.api.store.Query;
import dev.chargeonce.api.store.WrongValueType;
import dev.chargeonce.engine.observe.Queries;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepName;
import dev.chargeonce.system.Books;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds payments and effects that stand for an order of one key that does not exist. The books' queries go by an
 * order's id, so each id that the wire saw with the key is tried in its place.
 */
final class Leftovers {
    /** What stands, and has not been undone. */
    record Found(List<Amount> payments, Map<String, Observed.Count> effects) {
        boolean isEmpty() {
            return payments.isEmpty() && effects.isEmpty();
        }
    }

    private final Books books;
    private final Queries queries;
    private final Tracker tracker;
    private final Key key;
    private final @Nullable String currency;
    private volatile @Nullable Map<String, Object> sentWith;
    private volatile boolean anAttemptWasLost;
    private volatile @Nullable Map<StepName, Integer> stepsWhenNoneWasFound;

    Leftovers(Books books, Queries queries, Tracker tracker, Key key, @Nullable String currency) {
        this.currency = currency;
        this.books = books;
        this.queries = queries;
        this.tracker = tracker;
        this.key = key;
    }

    /** The order is about to be sent, and these values are known without it. */
    void ordering(Map<String, Object> values) {
        sentWith = requireNonNullElseGet(sentWith, () -> Map.copyOf(values));
    }

    /** An attempt got no definite answer, so it may have left something behind that the next knows nothing of. */
    void attemptWasLost() {
        anAttemptWasLost = true;
    }

    boolean areWorthALook(Standing standing) {
        return (standing == Standing.NONE || (standing.isComplete() && anAttemptWasLost)) && sentWith != null;
    }

    /** Spares the many looks of settling. The look that is recorded must not ask this, as a commit may name no key. */
    boolean mayHaveChanged() {
        return !tracker.attemptsOf(key).equals(stepsWhenNoneWasFound);
    }

    /** Looks beside these orders, whose own rows are counted with them. */
    Found find(List<Map<String, String>> orders) {
        Map<StepName, Integer> steps = tracker.attemptsOf(key);
        Set<String> ids = new TreeSet<>(tracker.idsOf(key));
        orders.forEach(order -> ids.removeAll(Ids.in(order.values().toString())));

        Found found = new Found(new ArrayList<>(), new LinkedHashMap<>());
        if (books.payments() != null) {
            standing(books.payments(), books.refunds(), ids, orders.isEmpty()).forEach(found.payments::addAll);
        }
        for (Books.Effect effect : books.effects()) {
            if (effect.done() != null) {
                long count = standing(effect.done(), effect.undone(), ids, orders.isEmpty()).stream()
                        .mapToLong(rows -> Amount.sum(rows).units().longValueExact())
                        .sum();
                if (count > 0) {
                    found.effects.put(effect.terms().name(), new Observed.Count(count, 0));
                }
            }
        }
        stepsWhenNoneWasFound = found.isEmpty() ? steps : null;
        return found;
    }

    /** The rows of {@code done} for each id under which they come to more than those of {@code undone}. */
    private List<List<Amount>> standing(Query done, @Nullable Query undone, Set<String> ids, boolean noOrder) {
        Map<String, Object> known = requireNonNull(sentWith);
        List<String> unknown = Stream.concat(Stream.of(done), Stream.ofNullable(undone))
                .flatMap(query -> query.parameters().stream())
                .filter(name -> !known.containsKey(name))
                .distinct()
                .toList();
        if (known.keySet().containsAll(done.parameters())) {
            return noOrder && unknown.isEmpty() && !done.parameters().isEmpty()
                    ? standing(done, undone, known).stream().toList()
                    : List.of();
        }
        if (unknown.size() > 1) {
            return List.of();
        }
        Function<String, Optional<List<Amount>>> under = id -> {
            Map<String, Object> values = new HashMap<>(known);
            values.put(unknown.get(0), id);
            try {
                return standing(done, undone, values);
            } catch (WrongValueType idOfAnotherType) {
                return Optional.empty();
            }
        };
        // A query that counts what is absent would find something under any id at all.
        return ids.stream()
                .flatMap(id -> under
                        .apply(id)
                        .filter(any -> under.apply(unusedIdLike(id)).isEmpty())
                        .stream())
                .toList();
    }

    private Optional<List<Amount>> standing(Query done, @Nullable Query undone, Map<String, Object> values) {
        List<Amount> rows = rows(done, values);
        return Optional.of(rows)
                .filter(any -> Amount.sum(rows).isPositive()
                        && (undone == null || Amount.sum(rows).compareTo(Amount.sum(rows(undone, values))) > 0));
    }

    private List<Amount> rows(Query query, Map<String, Object> values) {
        return queries.figures(query, values, books.unitOf(query), currency).stream()
                .map(Queries.Figure::amount)
                .toList();
    }

    private static String unusedIdLike(String id) {
        return id.length() == Ids.SERIAL_DIGITS
                ? String.valueOf(Ids.FIRST_SERIAL + Ids.SERIALS)
                : UUID.randomUUID().toString();
    }
}
