package dev.chargeonce.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Sampled;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.RealTime;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How the system fared over a soak. No verdict rests on any of it. Moments are in real time, in which its load runs. */
public final class SoakMetrics {
    public static final long BUCKET_MS = 5_000;

    /** A few seconds of the run. Latencies run from an order's request to its last step, for the orders begun in them. */
    public record Bucket(long atMs, int orders, long medianMs, long p95Ms, long p99Ms) {}

    public record Mark(long atMs, String action, long recoveryMs) {}

    /** From a fault's firing until every order that was under way has taken its last step. */
    public record Recovery(String action, int faults, long medianMs, long longestMs) {}

    private record Span(long fromMs, long untilMs) {}

    private final NavigableMap<Long, Bucket> buckets = new TreeMap<>();
    private final List<Sampled> samples = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private long duplicatesDelivered;
    private long duplicatesAbsorbed;
    /** By the currency that the flow states, or an empty text. Sums in different ones cannot be added. */
    private final Map<String, Amount> charged = new TreeMap<>();

    private final Map<String, Amount> refunded = new TreeMap<>();

    public void add(History history, Set<Key> violated) {
        RealTime real = new RealTime(history);
        List<Span> spans = new ArrayList<>();
        for (Story story : history.stories()) {
            List<Step> steps = story.all(Step.class);
            if (story.orderAccepted() && !steps.isEmpty()) {
                LongSummaryStatistics times =
                        steps.stream().mapToLong(Step::atMs).summaryStatistics();
                spans.add(new Span(times.getMin(), times.getMax()));
            }
            String currency = Objects.requireNonNullElse(story.opened().currency(), "");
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
        history.stories().forEach(story -> markFaults(history, story, spans, real));
    }

    private void markFaults(History history, Story story, List<Span> spans, RealTime real) {
        Set<Integer> seen = new HashSet<>();
        for (FaultFired fired : story.all(FaultFired.class)) {
            if (seen.add(fired.fault())) {
                long recoveredMs = spans.stream()
                        .filter(span -> span.fromMs <= fired.atMs())
                        .mapToLong(Span::untilMs)
                        .max()
                        .orElse(0);
                String action =
                        history.caseNamed(story.opened().caseName()).actions().get(fired.fault());
                marks.add(new Mark(real.of(fired.atMs()), action, Math.max(0, recoveredMs - fired.atMs())));
            }
        }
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

    public List<Mark> marks() {
        return marks;
    }

    public List<Recovery> recoveries() {
        return marks.stream().collect(groupingBy(Mark::action, TreeMap::new, toList())).entrySet().stream()
                .map(kind -> {
                    long[] times = kind.getValue().stream()
                            .mapToLong(Mark::recoveryMs)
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
        return sums.isEmpty()
                ? "0"
                : sums.entrySet().stream()
                        .map(sum -> sum.getValue().in(sum.getKey()))
                        .collect(joining(" + "));
    }

    public Amount refunded() {
        return Amount.sum(refunded.values());
    }
}
