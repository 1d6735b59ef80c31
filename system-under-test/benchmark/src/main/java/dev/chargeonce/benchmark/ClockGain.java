package dev.chargeonce.benchmark;

import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Story;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The shop's named scenarios on production timers, with idle time skipped and in real time.
 *
 * <p>Real time is too slow for all of them. The sample is chosen by the system's time alone, and never by the gain.
 */
record ClockGain(Harness harness) {
    /** With the stack's start and the quiet time at its end, the run in real time then takes about six minutes. */
    private static final double BUDGET_SECONDS = 240;

    record Length(String scenario, double seconds) {}

    void measure() throws IOException, InterruptedException {
        Harness.Result whole = run("clock-all", List.of());
        List<Length> lengths = systemTimes(whole.judgedAsHeld());
        List<String> all = lengths.stream().map(Length::scenario).toList();
        double systemSeconds = total(lengths);
        Harness.print(
                "all %d scenarios: %.0f s of the system's time in %.0f s; %d are each too long for real time",
                all.size(),
                systemSeconds,
                secondsOf(whole, all),
                lengths.stream().filter(each -> each.seconds > BUDGET_SECONDS).count());

        List<String> sample = sample(lengths, BUDGET_SECONDS);
        if (sample.isEmpty()) {
            throw new IOException("no scenario is short enough to be run in real time");
        }
        Harness.Result skipping = run("clock-skipping", sample);
        Harness.Result real = run(
                "clock-real",
                Stream.concat(sample.stream(), Stream.of("--clock=real")).toList());
        skipping.judgedAsHeld();
        real.judgedAsHeld();
        Harness.print("%n| Scenario | Real time | Skipping | Ratio |%n|---|---|---|---|");
        for (String scenario : sample) {
            row("`" + scenario + "`", secondsOf(real, List.of(scenario)), secondsOf(skipping, List.of(scenario)));
        }
        row("The scenarios", secondsOf(real, sample), secondsOf(skipping, sample));
        row("The whole runs", real.seconds(), skipping.seconds());
    }

    /** Sorts those that could fit by their length, cuts them into as many equal groups as fit, and takes each middle. */
    static List<String> sample(List<Length> lengths, double budgetSeconds) {
        List<Length> sorted = lengths.stream()
                .filter(each -> each.seconds <= budgetSeconds)
                .sorted(Comparator.comparingDouble(Length::seconds).thenComparing(Length::scenario))
                .toList();
        for (int count = sorted.size(); count > 0; count--) {
            int groups = count;
            List<Length> middles = IntStream.range(0, groups)
                    .mapToObj(group -> sorted.get((2 * group + 1) * sorted.size() / (2 * groups)))
                    .toList();
            if (total(middles) <= budgetSeconds) {
                return middles.stream().map(Length::scenario).toList();
            }
        }
        return List.of();
    }

    private static double total(List<Length> lengths) {
        return lengths.stream().mapToDouble(Length::seconds).sum();
    }

    private Harness.Result run(String name, List<String> arguments) throws IOException, InterruptedException {
        return harness.run(
                name,
                Stream.concat(Stream.of("run", "--set=timers=production"), arguments.stream())
                        .toList());
    }

    /** From the set-up of a scenario's first key until its last round has settled. */
    private static List<Length> systemTimes(Judgement run) {
        History history = run.history();
        Map<String, LongSummaryStatistics> times = new TreeMap<>();
        for (Story story : history.stories()) {
            LongSummaryStatistics own = times.computeIfAbsent(
                    history.caseNamed(story.opened().caseName()).scenario(), any -> new LongSummaryStatistics());
            own.accept(story.opened().atMs());
            own.accept(story.all(RoundEnded.class).get(0).atMs());
        }
        times.keySet().retainAll(Catalogue.names());
        return times.entrySet().stream()
                .map(each -> new Length(
                        each.getKey(),
                        (each.getValue().getMax() - each.getValue().getMin()) / 1e3))
                .toList();
    }

    /** The real time that the run printed for each. */
    private static double secondsOf(Harness.Result run, List<String> scenarios) throws IOException {
        double seconds = 0;
        for (String scenario : scenarios) {
            Matcher line = Pattern.compile("(?m)^\\S+ +" + Pattern.quote(scenario) + " .*?, (\\d+\\.\\d) s")
                    .matcher(run.output());
            if (!line.find()) {
                throw new IOException("the run gave no time for " + scenario + ":\n" + run.output());
            }
            seconds += Double.parseDouble(line.group(1));
        }
        return seconds;
    }

    private static void row(String name, double real, double skipping) {
        Harness.print("| %s | %.1f s | %.1f s | %.1f |", name, real, skipping, real / skipping);
    }
}
