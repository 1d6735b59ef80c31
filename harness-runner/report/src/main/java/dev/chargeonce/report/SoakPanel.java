package dev.chargeonce.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chargeonce.history.Event.Sampled;
import dev.chargeonce.verdict.SoakMetrics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** How the system fared over a soak. Charts are drawn in the browser, from JSON in an attribute. */
record SoakPanel(List<RunPage.Fact> facts, List<Chart> charts, String faults, List<Recovery> recoveries) {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Chart(String title, String data) {}

    record Recovery(String action, int count, String median, String longest) {}

    static SoakPanel of(SoakMetrics metrics) {
        List<SoakMetrics.Bucket> buckets = withGaps(metrics.buckets());
        List<Sampled> samples = metrics.samples();
        Map<String, Function<SoakMetrics.Bucket, @Nullable Number>> latencies = new LinkedHashMap<>();
        latencies.put("median", bucket -> bucket.orders() == 0 ? null : bucket.medianMs() / 1e3);
        latencies.put("95%", bucket -> bucket.orders() == 0 ? null : bucket.p95Ms() / 1e3);
        latencies.put("99%", bucket -> bucket.orders() == 0 ? null : bucket.p99Ms() / 1e3);
        Map<String, Function<Sampled, @Nullable Number>> memory = new TreeMap<>();
        samples.forEach(sample -> sample.residentBytes()
                .keySet()
                .forEach(service -> memory.put(
                        service,
                        each -> Optional.ofNullable(each.residentBytes().get(service))
                                .map(bytes -> bytes >> 20)
                                .orElse(null))));
        List<Chart> charts = new ArrayList<>(List.of(
                chart(
                        "Orders a second",
                        buckets,
                        SoakMetrics.Bucket::atMs,
                        Map.of("orders", bucket -> bucket.orders() * 1e3 / SoakMetrics.BUCKET_MS)),
                chart("Seconds from an order to its last step", buckets, SoakMetrics.Bucket::atMs, latencies),
                chart("Outbox backlog, in rows", samples, Sampled::atMs, Map.of("rows", Sampled::backlog))));
        if (!memory.isEmpty()) {
            charts.add(chart("Memory of the services, in MB", samples, Sampled::atMs, memory));
        }
        return new SoakPanel(
                List.of(
                        new RunPage.Fact(
                                "Faults fired", Pages.count(metrics.marks().size())),
                        new RunPage.Fact("Duplicates delivered", Pages.count(metrics.duplicatesDelivered())),
                        new RunPage.Fact("Duplicates absorbed", Pages.count(metrics.duplicatesAbsorbed())),
                        new RunPage.Fact("Charged", metrics.chargedInWords()),
                        new RunPage.Fact("Refunded", metrics.refundedInWords())),
                charts,
                JSON.valueToTree(metrics.marks().stream()
                                .map(mark -> List.of(mark.atMs() / 1e3, mark.action()))
                                .toList())
                        .toString(),
                metrics.recoveries().stream()
                        .map(kind -> new Recovery(
                                kind.action(),
                                kind.faults(),
                                Pages.seconds(kind.medianMs() / 1e3),
                                Pages.seconds(kind.longestMs() / 1e3)))
                        .toList());
    }

    /** Seconds in which no order began are part of the picture. */
    private static List<SoakMetrics.Bucket> withGaps(List<SoakMetrics.Bucket> buckets) {
        List<SoakMetrics.Bucket> all = new ArrayList<>();
        for (SoakMetrics.Bucket bucket : buckets) {
            while (!all.isEmpty() && all.get(all.size() - 1).atMs() + SoakMetrics.BUCKET_MS < bucket.atMs()) {
                all.add(new SoakMetrics.Bucket(all.get(all.size() - 1).atMs() + SoakMetrics.BUCKET_MS, 0, 0, 0, 0));
            }
            all.add(bucket);
        }
        return all;
    }

    private static <T> Chart chart(
            String title, List<T> points, ToLongFunction<T> atMs, Map<String, Function<T, @Nullable Number>> series) {
        List<List<?>> columns = new ArrayList<>(List.of(
                points.stream().map(point -> atMs.applyAsLong(point) / 1e3).toList()));
        series.values().forEach(value -> columns.add(points.stream().map(value).toList()));
        return new Chart(
                title,
                JSON.valueToTree(Map.of("names", series.keySet(), "columns", columns))
                        .toString());
    }
}
