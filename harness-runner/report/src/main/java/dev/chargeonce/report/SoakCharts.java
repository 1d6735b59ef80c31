package dev.chargeonce.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Event.Sampled;
import dev.chargeonce.verdict.FaultSpans;
import dev.chargeonce.verdict.SoakMetrics;
import dev.chargeonce.verdict.SoakMetrics.Bucket;
import dev.chargeonce.verdict.SoakMetrics.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The data of a soak's charts, which are drawn in the browser from JSON in attributes. Times are seconds of the run.
 *
 * @param timeline the axis that all charts share, the harness's pauses, and the faults
 */
record SoakCharts(String timeline, List<Chart> all) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** In less time than this, a single order would make the rate. */
    private static final long SHORTEST_LOAD_MS = 2_000;

    record Chart(String title, String data) {}

    /** Points in time, each with the values of the series that have one there. */
    private static final class Points {
        private final NavigableMap<Long, Map<String, Number>> byTime = new TreeMap<>();

        /** The lines break in each pause. */
        Points(List<Period> pauses) {
            pauses.forEach(pause -> byTime.put((pause.fromMs() + pause.untilMs()) / 2, new HashMap<>()));
        }

        Map<String, Number> at(long atMs) {
            return byTime.computeIfAbsent(atMs, any -> new HashMap<>());
        }

        Chart chart(String title, List<String> names) {
            List<List<?>> columns = new ArrayList<>();
            columns.add(byTime.keySet().stream().map(atMs -> atMs / 1e3).toList());
            names.forEach(name -> columns.add(
                    byTime.values().stream().map(values -> values.get(name)).toList()));
            return new Chart(
                    title,
                    JSON.valueToTree(Map.of("names", names, "columns", columns)).toString());
        }
    }

    static SoakCharts of(SoakMetrics metrics) {
        List<Period> loads = metrics.loads();
        if (loads.isEmpty()) {
            return new SoakCharts("", List.of());
        }
        List<Period> pauses = new ArrayList<>();
        for (int index = 1; index < loads.size(); index++) {
            long stoppedMs = loads.get(index - 1).untilMs();
            long resumedMs = loads.get(index).fromMs();
            pauses.add(new Period(stoppedMs, resumedMs));
        }
        long lastOrderMs = loads.get(loads.size() - 1).untilMs();
        long endMs = metrics.marks().stream()
                .mapToLong(fault -> fault.untilMs() + fault.recoveryMs())
                .reduce(lastOrderMs, Math::max);
        pauses.add(new Period(lastOrderMs, endMs));
        List<Chart> charts = new ArrayList<>(ofOrders(metrics, pauses));
        charts.addAll(ofSamples(metrics.samples(), pauses));
        return new SoakCharts(timeline(new Period(loads.get(0).fromMs(), endMs), pauses, metrics), charts);
    }

    /** The rate counts only the time in which orders were being placed, so that a pause does not look like an outage. */
    private static List<Chart> ofOrders(SoakMetrics metrics, List<Period> pauses) {
        NavigableMap<Long, Long> loadMsOfBucket = new TreeMap<>();
        Map<Long, Long> middleOfBucket = new HashMap<>();
        for (Period load : metrics.loads()) {
            for (long atMs = load.fromMs() / SoakMetrics.BUCKET_MS * SoakMetrics.BUCKET_MS;
                    atMs < load.untilMs();
                    atMs += SoakMetrics.BUCKET_MS) {
                long fromMs = Math.max(atMs, load.fromMs());
                long untilMs = Math.min(atMs + SoakMetrics.BUCKET_MS, load.untilMs());
                loadMsOfBucket.merge(atMs, untilMs - fromMs, Long::sum);
                middleOfBucket.put(atMs, (fromMs + untilMs) / 2);
            }
        }
        Map<Long, Bucket> buckets = new HashMap<>();
        metrics.buckets().forEach(bucket -> buckets.put(bucket.atMs(), bucket));
        Points points = new Points(pauses);
        loadMsOfBucket.forEach((atMs, loadMs) -> {
            if (loadMs >= SHORTEST_LOAD_MS) {
                Map<String, Number> values = points.at(middleOfBucket.getOrDefault(atMs, atMs));
                values.put("orders", 0);
                Optional.ofNullable(buckets.get(atMs))
                        .ifPresent(bucket -> values.putAll(Map.of(
                                "orders", Math.round(bucket.orders() * 1e4 / loadMs) / 10.0,
                                "median", bucket.medianMs() / 1e3,
                                "95%", bucket.p95Ms() / 1e3,
                                "99%", bucket.p99Ms() / 1e3)));
            }
        });
        return List.of(
                points.chart("Orders a second", List.of("orders")),
                points.chart("Seconds from an order to its last step", List.of("median", "95%", "99%")));
    }

    private static List<Chart> ofSamples(List<Sampled> samples, List<Period> pauses) {
        Points backlog = new Points(pauses);
        Points memory = new Points(pauses);
        for (Sampled sample : samples) {
            backlog.at(sample.atMs()).put("rows", sample.backlog());
            sample.residentBytes()
                    .forEach((service, bytes) -> memory.at(sample.atMs()).put(service, bytes >> 20));
        }
        List<String> services = samples.stream()
                .flatMap(sample -> sample.residentBytes().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        Chart ofBacklog = backlog.chart("Outbox backlog, in rows", List.of("rows"));
        return services.isEmpty()
                ? List.of(ofBacklog)
                : List.of(ofBacklog, memory.chart("Memory of the services, in MB", services));
    }

    /** A night has thousands of faults but few kinds, so each is three times and the index of its kind. */
    private static String timeline(Period axis, List<Period> pauses, SoakMetrics metrics) {
        ObjectNode timeline =
                JSON.createObjectNode().put("from", axis.fromMs() / 1e3).put("until", axis.untilMs() / 1e3);
        ArrayNode paused = timeline.putArray("pauses");
        pauses.forEach(pause -> paused.addArray().add(pause.fromMs() / 1e3).add(pause.untilMs() / 1e3));
        Map<Map<String, Object>, Integer> kinds = new LinkedHashMap<>();
        ArrayNode faults = timeline.putArray("faults");
        for (FaultSpans.Span fault : metrics.marks()) {
            Map<String, Object> kind =
                    Map.of("action", fault.action(), "target", fault.target(), "outage", fault.outage());
            kinds.putIfAbsent(kind, kinds.size());
            faults.addArray()
                    .add(fault.fromMs() / 1e3)
                    .add(fault.untilMs() / 1e3)
                    .add((fault.untilMs() + fault.recoveryMs()) / 1e3)
                    .add(kinds.get(kind));
        }
        timeline.set("kinds", JSON.valueToTree(kinds.keySet()));
        return timeline.toString();
    }
}
