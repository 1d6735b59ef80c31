package dev.chargeonce.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.chargeonce.verdict.FaultSpans.Span;
import dev.chargeonce.verdict.SoakMetrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;

/** How the system fared over a soak. */
record SoakPanel(List<RunPage.Fact> facts, SoakCharts charts, List<Kind> kinds, String listed, List<Fault> faults) {
    private static final int MOST_FAULTS_LISTED = 300;

    /** The times are those of the faults that recovered {@code alone}. */
    record Kind(String action, String meaning, long fired, int alone, String median, String longest) {}

    record Fault(String began, String length, String target, String action, String what, String recovery) {}

    static SoakPanel of(SoakMetrics metrics) {
        List<Span> all = metrics.marks();
        List<Fault> faults = all.stream()
                .sorted(Comparator.comparing((Span fault) -> !fault.outage())
                        .thenComparing(fault -> -fault.recoveryMs()))
                .limit(MOST_FAULTS_LISTED)
                .sorted(Comparator.comparingLong(Span::fromMs))
                .map(fault -> new Fault(
                        clock(fault.fromMs()),
                        seconds(fault.untilMs() - fault.fromMs()),
                        fault.target(),
                        fault.action(),
                        fault.what(),
                        recoveryOf(fault)))
                .toList();
        return new SoakPanel(
                List.of(
                        new RunPage.Fact("Faults fired", Pages.count(all.size())),
                        new RunPage.Fact("Duplicates delivered", Pages.count(metrics.duplicatesDelivered())),
                        new RunPage.Fact("Duplicates absorbed", Pages.count(metrics.duplicatesAbsorbed())),
                        new RunPage.Fact("Charged", metrics.chargedInWords()),
                        new RunPage.Fact("Refunded", metrics.refundedInWords())),
                SoakCharts.of(metrics),
                kinds(metrics),
                faults.size() == all.size()
                        ? "Each fault, with its target and its recovery"
                        : faults.size() + " of the faults, chosen as outages with the longest recovery",
                faults);
    }

    private static List<Kind> kinds(SoakMetrics metrics) {
        List<SoakMetrics.Recovery> recoveries = metrics.recoveries();
        List<Kind> kinds = new ArrayList<>();
        metrics.marks().stream()
                .collect(groupingBy(Span::action, TreeMap::new, counting()))
                .forEach((action, fired) -> {
                    Optional<SoakMetrics.Recovery> alone = recoveries.stream()
                            .filter(kind -> kind.action().equals(action))
                            .findFirst();
                    kinds.add(new Kind(
                            action,
                            Glossary.ofFault(action).meaning(),
                            fired,
                            alone.map(SoakMetrics.Recovery::faults).orElse(0),
                            alone.map(kind -> seconds(kind.medianMs())).orElse("–"),
                            alone.map(kind -> seconds(kind.longestMs())).orElse("–")));
                });
        return kinds;
    }

    private static String recoveryOf(Span fault) {
        return switch (fault.recovered()) {
            case ALONE -> seconds(fault.recoveryMs());
            case BESIDE_AN_OUTAGE -> "at most " + seconds(fault.recoveryMs()) + ", beside another fault";
            case NEVER -> "its order never finished";
        };
    }

    private static String seconds(long ms) {
        return Pages.seconds(ms / 1e3);
    }

    private static String clock(long ms) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", ms / 3_600_000, ms / 60_000 % 60, ms / 1_000 % 60);
    }
}
