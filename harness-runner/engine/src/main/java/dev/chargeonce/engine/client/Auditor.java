package dev.chargeonce.engine.client;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.engine.observe.Queries;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.InvariantChecked;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.Books;
import dev.chargeonce.system.Json;
import dev.chargeonce.system.OrderLookup;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the system file's queries on the system's own tables. */
public final class Auditor {
    private static final int MOST_ROWS_SHOWN = 5;
    private static final String NO_ANSWER = "not answering";

    private final RunningStack stack;
    private final Sender sender;
    private final Queries queries;
    private final Books books;
    private final Recorder recorder;
    private final Set<String> foundSomething = ConcurrentHashMap.newKeySet();
    private final Set<String> shouldHave = ConcurrentHashMap.newKeySet();

    public Auditor(RunningStack stack, Sender sender, Queries queries) {
        this.queries = queries;
        this.stack = stack;
        this.sender = sender;
        this.books = stack.system().books();
        this.recorder = stack.recorder();
    }

    Leftovers leftoversOf(OrderValues of) {
        return new Leftovers(books, queries, stack.tracker(), of.key(), of.currency());
    }

    /** How a key stands now. The values are the key, its amount, and all that its flow has captured. */
    public Standing standing(Map<String, Object> values) {
        return standingOf(orders(values));
    }

    private Standing standingOf(List<Map<String, String>> orders) {
        return Standing.of(
                orders.stream().map(order -> books.standingOf(status(order))).toList());
    }

    boolean hasLeftovers(Map<String, Object> values, Standing standing, Leftovers leftovers) {
        return leftovers.areWorthALook(standing)
                && leftovers.mayHaveChanged()
                && !leftovers.find(orders(values)).isEmpty();
    }

    /** By the system's books or, if the system file shows none, by its calls to the gateway. */
    long refundsMade(OrderValues of) {
        if (books.refunds() == null) {
            return stack.tracker().traceOf(of.key()).stream()
                    .map(Trace.Entry::name)
                    .filter(name ->
                            name.kind() == StepKind.CALL && name.subject().equals("refund"))
                    .count();
        }
        return orders(of.values()).stream()
                .flatMap(order -> numbers(books.refunds(), parameters(of.values(), order), of.currency()))
                .count();
    }

    /** Records what the books say of a key. */
    Observed observe(OrderValues of, boolean accepted, Leftovers leftovers) {
        Set<String> currencies = new TreeSet<>();
        List<Observed.Order> orders = new ArrayList<>();
        List<Amount> payments = new ArrayList<>();
        List<Amount> refunds = new ArrayList<>();
        Map<String, Observed.Count> effects = new LinkedHashMap<>();
        if (accepted) {
            shouldHave.add(books.outcome().place());
        }
        List<Map<String, String>> found = orders(of.values());
        for (Map<String, String> order : found) {
            Standing standing = books.standingOf(status(order));
            orders.add(new Observed.Order(status(order), standing));
            order.values().forEach(column -> stack.tracker().capture(of.key(), column));
            Map<String, Object> parameters = parameters(of.values(), order);
            of.learnPrice(parameters);
            if (standing == Standing.PAID) {
                expectPayment(of, accepted);
            }
            amounts(books.payments(), parameters, of.currency(), currencies).forEach(payments::add);
            amounts(books.refunds(), parameters, of.currency(), currencies).forEach(refunds::add);
            books.effects().stream()
                    .filter(effect -> effect.done() != null)
                    .forEach(effect -> effects.merge(
                            effect.terms().name(),
                            new Observed.Count(sum(effect.done(), parameters), sum(effect.undone(), parameters)),
                            Observed.Count::plus));
        }
        if (leftovers.areWorthALook(standingOf(found))) {
            Leftovers.Found left = leftovers.find(found);
            payments.addAll(left.payments());
            left.effects().forEach((name, count) -> effects.merge(name, count, Observed.Count::plus));
        }
        Observed observed = new Observed(
                stack.nowMs(),
                of.key(),
                orders,
                payments,
                refunds,
                effects,
                currencies.isEmpty() ? null : List.copyOf(currencies));
        recorder.record(now -> observed);
        return observed;
    }

    private void expectPayment(OrderValues of, boolean accepted) {
        if (accepted) {
            of.price();
        }
        Stream.concat(
                        Stream.ofNullable(books.payments()),
                        books.effects().stream()
                                .filter(effect -> effect.terms().flows().isEmpty())
                                .flatMap(effect -> Stream.ofNullable(effect.done())))
                .forEach(query -> shouldHave.add(query.place()));
    }

    /** With no fault, a query that finds nothing for any order is far more likely wrong than the system is. */
    public void requireThatQueriesMatch() {
        shouldHave.stream()
                .filter(place -> !foundSomething.contains(place))
                .sorted()
                .findFirst()
                .ifPresent(place -> {
                    throw new RunFailure(
                            place + ": this found nothing for any order that went through with no fault; is it right?");
                });
    }

    public void checkInvariants() {
        books.invariants().forEach((name, query) -> {
            List<String> rows = queries.rows(query, Map.of()).stream()
                    .limit(MOST_ROWS_SHOWN)
                    .map(row -> Secrets.scrub(row.toString()))
                    .toList();
            recorder.record(now -> new InvariantChecked(now, name, rows));
        });
    }

    /** A query by an id that the client was never given can find no order. */
    private List<Map<String, String>> orders(Map<String, Object> values) {
        OrderLookup lookup = books.outcome();
        if (!values.keySet().containsAll(lookup.parameters())) {
            return List.of();
        }
        List<Map<String, String>> orders = lookup instanceof OrderLookup.ByQuery sql
                ? queries.rows(sql.query(), values)
                : ask((OrderLookup.ByHttp) lookup, values);
        if (!orders.isEmpty()) {
            foundSomething.add(lookup.place());
        }
        return orders;
    }

    private List<Map<String, String>> ask(OrderLookup.ByHttp lookup, Map<String, Object> values) {
        Testbed.Reply reply =
                sender.send(lookup.request(), false, values, stack.timers().retryBudget());
        if (reply.status() == HttpURLConnection.HTTP_NOT_FOUND) {
            return List.of();
        }
        if (reply.status() / 100 != 2) {
            if (!stack.restarts().faultsHaveBegun()) {
                throw Sender.failure(lookup.request(), reply, "no fault was in force");
            }
            return List.of(Map.of("status", NO_ANSWER));
        }
        return Json.findAll(reply.body(), lookup.status()).stream()
                .map(status -> {
                    Map<String, String> order = new LinkedHashMap<>(Map.of("status", status));
                    order.putAll(Sender.whatThereIs(lookup.request(), reply));
                    return order;
                })
                .toList();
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
        return numbers(query, parameters, null)
                .mapToLong(Queries.Figure::number)
                .sum();
    }

    private List<Amount> amounts(
            @Nullable Query query, Map<String, Object> parameters, @Nullable String currency, Set<String> currencies) {
        List<Queries.Figure> rows = numbers(query, parameters, currency).toList();
        rows.forEach(row -> row.currency().ifPresent(currencies::add));
        return rows.stream().map(Queries.Figure::amount).toList();
    }

    private boolean needsWhatTheOutcomeLacks(Query query, Map<String, Object> parameters) {
        return books.outcome() instanceof OrderLookup.ByHttp lookup
                && query.parameters().stream()
                        .anyMatch(
                                name -> lookup.request().captures().containsKey(name) && !parameters.containsKey(name));
    }

    private Stream<Queries.Figure> numbers(
            @Nullable Query query, Map<String, Object> parameters, @Nullable String currency) {
        if (query == null || needsWhatTheOutcomeLacks(query, parameters)) {
            return Stream.of();
        }
        List<Queries.Figure> numbers = queries.figures(query, parameters, books.unitOf(query), currency);
        if (numbers.stream().anyMatch(row -> !row.amount().isZero())) {
            foundSomething.add(query.place());
        }
        return numbers.stream();
    }
}
