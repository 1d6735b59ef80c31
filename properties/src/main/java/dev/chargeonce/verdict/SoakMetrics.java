package dev.chargeonce.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.FaultEnded;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Sampled;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Money;
import dev.chargeonce.history.RealTime;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How the system fared over a soak. No verdict rests on any of it. Moments are in real time, in which its load runs. */
public final class SoakMetrics {
    public static final long BUCKET_MS = 5_000;

    /** A few seconds of the run. Latencies run from an order's request to its last step, for the orders begun in them. */
    public record Bucket(long atMs, int orders, long medianMs, long p95Ms, long p99Ms) {}

    /** From a fault's end until every order that it touched has taken its last step. */
    public record Recovery(String action, int faults, long medianMs, long longestMs) {}

    public record Period(long fromMs, long untilMs) {}

    private final NavigableMap<Long, Bucket> buckets = new TreeMap<>();
    private final List<Sampled> samples = new ArrayList<>();
    private final List<FaultSpans.Span> faults = new ArrayList<>();
    private final List<Period> loads = new ArrayList<>();
    private long duplicatesDelivered;
    private long duplicatesAbsorbed;
    /** By the currency that the flow states, or an empty text. Sums in different ones cannot be added. */
    private final Map<String, Amount> charged = new TreeMap<>();

    private final Map<String, Amount> refunded = new TreeMap<>();

    public void add(History history, Set<Key> violated) {
        RealTime real = new RealTime(history);
        List<Period> spans = new ArrayList<>();
        for (Story story : history.stories()) {
            List<Step> steps = story.all(Step.class);
            if (story.orderAccepted() && !steps.isEmpty()) {
                LongSummaryStatistics times =
                        steps.stream().mapToLong(Step::atMs).summaryStatistics();
                spans.add(new Period(times.getMin(), times.getMax()));
            }
            String currency =
                    Objects.requireNonNullElse(Money.of(story, Amount.ZERO).currency(), "");
            charged.merge(currency, Amount.sum(story.charges()), Amount::plus);
            refunded.merge(currency, Amount.sum(story.refunds()), Amount::plus);
            List<Step> deliveries = steps.stream()
                    .filter(step -> step.name().kind() == StepKind.DELIVER && step.result() == StepResult.DONE)
                    .toList();
            long again = deliveries.size()
                    - deliveries.stream()
                            .map(step -> List.of(step.name(), step.ids()))
                            .distinct()
                            .count();
            duplicatesDelivered += again;
            duplicatesAbsorbed += violated.contains(story.key()) ? 0 : again;
        }
        spans.stream()
                .collect(groupingBy(span -> real.of(span.fromMs) / BUCKET_MS * BUCKET_MS))
                .forEach((atMs, begun) -> {
                    long[] latencies = begun.stream()
                            .mapToLong(span -> span.untilMs - span.fromMs)
                            .sorted()
                            .toArray();
                    int earlier = Optional.ofNullable(buckets.get(atMs))
                            .map(Bucket::orders)
                            .orElse(0);
                    buckets.put(
                            atMs,
                            new Bucket(
                                    atMs,
                                    earlier + latencies.length,
                                    percentile(latencies, 50),
                                    percentile(latencies, 95),
                                    percentile(latencies, 99)));
                });
        history.all(Sampled.class)
                .forEach(sample ->
                        samples.add(new Sampled(real.of(sample.atMs()), sample.backlog(), sample.residentBytes())));
        faults.addAll(FaultSpans.in(history));
        loadOf(history, real).ifPresent(loads::add);
    }

    /** The load runs from the interval's first case until its last order has begun and its last outage has ended. */
    private static Optional<Period> loadOf(History history, RealTime real) {
        Stream<Event> underLoad = Stream.concat(
                history.all(KeyOpened.class).stream(),
                history.all(FaultEnded.class).stream().filter(FaultEnded::outage));
        long untilMs = underLoad.mapToLong(Event::atMs).max().orElse(0);
        return history.cases().stream()
                .filter(planned -> !planned.actions().isEmpty())
                .map(CasePlanned::atMs)
                .min(Comparator.naturalOrder())
                .map(fromMs -> new Period(real.of(fromMs), real.of(Math.max(fromMs, untilMs))));
    }

    private static long percentile(long[] sorted, int percent) {
        return sorted[(sorted.length * percent + 99) / 100 - 1];
    }

    public List<Bucket> buckets() {
        return List.copyOf(buckets.values());
    }

    public List<Sampled> samples() {
        return samples;
    }

    public List<FaultSpans.Span> marks() {
        return faults;
    }

    /** When orders were being placed. Between these, the harness let the system come to rest, and judged it. */
    public List<Period> loads() {
        return loads;
    }

    /** Of the faults that recovered with no other outage in the way. */
    public List<Recovery> recoveries() {
        return faults.stream()
                .filter(fault -> fault.recovered() == FaultSpans.Recovered.ALONE)
                .collect(groupingBy(FaultSpans.Span::action, TreeMap::new, toList()))
                .entrySet()
                .stream()
                .map(kind -> {
                    long[] times = kind.getValue().stream()
                            .mapToLong(FaultSpans.Span::recoveryMs)
                            .sorted()
                            .toArray();
                    return new Recovery(kind.getKey(), times.length, percentile(times, 50), percentile(times, 100));
                })
                .toList();
    }

    public long duplicatesDelivered() {
        return duplicatesDelivered;
    }

    public long duplicatesAbsorbed() {
        return duplicatesAbsorbed;
    }

    public Amount charged() {
        return Amount.sum(charged.values());
    }

    public String chargedInWords() {
        return inWords(charged);
    }

    public String refundedInWords() {
        return inWords(refunded);
    }

    private static String inWords(Map<String, Amount> sums) {
        return Money.total(sums.entrySet().stream()
                .filter(sum -> !sum.getValue().isZero())
                .map(sum -> new Money(sum.getValue(), sum.getKey()))
                .toList());
    }

    public Amount refunded() {
        return Amount.sum(refunded.values());
    }
}
