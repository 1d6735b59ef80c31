package dev.chargeonce.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Story;
import dev.chargeonce.input.Document;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.yaml.snakeyaml.Yaml;

/** Kill cases a minute: all those of a sweep, beside a sample of them run as a careful hand-written test would. */
record KillRate(Harness harness) {
    private static final int SAMPLE = 10;

    void measure() throws IOException, InterruptedException {
        Judgement sweep = harness.run("kills", List.of("explore", "--actions", "kill-before,kill-after"))
                .judgedAsHeld();
        List<CasePlanned> cases = new ArrayList<>(killCases(sweep));
        cases.sort(Comparator.comparing(CasePlanned::name));
        Collections.shuffle(cases, new Random(harness.seed()));
        List<String> arguments =
                new ArrayList<>(List.of("run", "--system", plainSystem().toString()));
        for (int index = 0; index < SAMPLE; index++) {
            arguments.add(withoutEviction(cases.get(index), index).toString());
        }
        Judgement baseline = harness.run("kills-baseline", arguments).judgedAsHeld();
        double ours = report("explore", sweep);
        Harness.print("ratio: %.1f", ours / report("baseline", baseline));
    }

    private static List<CasePlanned> killCases(Judgement run) {
        return run.cases().stream()
                .map(Judgement.CaseVerdict::planned)
                .filter(planned -> !planned.actions().isEmpty())
                .toList();
    }

    /** From the first case's set-up until the last has settled, so that neither side pays for starting its stack. */
    private static double report(String side, Judgement run) {
        Set<String> names = killCases(run).stream().map(CasePlanned::name).collect(toSet());
        List<Story> stories = run.history().stories().stream()
                .filter(story -> names.contains(story.opened().caseName()))
                .toList();
        long fromMs =
                stories.stream().mapToLong(story -> story.opened().atMs()).min().orElseThrow();
        long untilMs = stories.stream()
                .mapToLong(story -> story.all(RoundEnded.class).get(0).atMs())
                .max()
                .orElseThrow();
        double perMinute = names.size() * 60_000.0 / (untilMs - fromMs);
        Harness.print(
                "%s: %d kill cases, %d kills, %.0f s, %.1f cases a minute",
                side, names.size(), run.totals().kills(), (untilMs - fromMs) / 1e3, perMinute);
        return perMinute;
    }

    /** The shop under plain {@code java -jar}, with the consumer timeout that a careful test would set. */
    private Path plainSystem() throws IOException {
        Path shop = harness.home().resolve("system-under-test/shop.yaml");
        Map<String, Map<String, Map<String, Object>>> system = new Yaml().load(Files.readString(shop));
        for (Map<String, Object> service :
                requireNonNull(system.get("services")).values()) {
            Path jar = shop.resolveSibling(String.valueOf(service.remove("jar")));
            service.remove("classpath");
            service.put(
                    "command",
                    List.of(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-jar",
                            jar.toString()));
            List<Object> environment = new ArrayList<>((List<?>) requireNonNull(service.get("env")));
            environment.add(Map.of("SPRING_KAFKA_CONSUMER_PROPERTIES_SESSION_TIMEOUT_MS", "6000"));
            // A slow restart must not turn every order into a compensation, which would be more work than explore has.
            environment.add(Map.of("SHOP_ORDER_DEADLINE", "60s"));
            service.put("env", environment);
        }
        return Files.writeString(harness.out().resolve("plain-shop.yaml"), Document.write(system));
    }

    private Path withoutEviction(CasePlanned planned, int index) throws IOException {
        Map<String, List<Map<String, Object>>> scenario = new Yaml().load(planned.replay());
        requireNonNull(scenario.get("faults")).forEach(fault -> fault.put("evict", "never"));
        return Files.writeString(harness.out().resolve("kill-" + index + ".yaml"), Document.write(scenario));
    }
}
