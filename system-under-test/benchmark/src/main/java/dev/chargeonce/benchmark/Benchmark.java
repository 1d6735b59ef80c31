package dev.chargeonce.benchmark;

import dev.chargeonce.input.Durations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        description = "Measures the harness, beside its rivals where it has any.")
public final class Benchmark implements Callable<Integer> {
    enum Part {
        WIRE,
        KILLS,
        CLOCK,
        DEFECTS,
        REPORTS,
        SOAK,
        CHECK
    }

    @Parameters(
            paramLabel = "PART",
            description =
                    "wire (needs pgbench, mariadb-slap and redis-benchmark), kills, clock, defects, reports, soak, check. Default: all.")
    List<Part> parts = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the runs go. A run that is already there is not repeated.")
    Path out = Path.of("runs", "benchmark-" + Instant.now().getEpochSecond());

    @Option(names = "--seed", paramLabel = "N")
    long seed = 1;

    @Option(names = "--only", paramLabel = "DEFECT", split = ",", description = "Default: all.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "DURATION",
            description = "The time within which the two are compared. Default: 5m.")
    String budget = "5m";

    @Option(names = "--replays", paramLabel = "N", description = "How often each finding is replayed. Default: 5.")
    int replays = 5;

    @Option(names = "--kept-back", description = "For reports: the half that is not to be worked with.")
    boolean keptBack;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Harness harness = new Harness(
                Path.of(System.getProperty("chargeonce.home")),
                Files.createDirectories(out).toAbsolutePath(),
                seed);
        if (parts.isEmpty() || parts.contains(Part.WIRE)) {
            new WireCost(harness.out()).measure();
        }
        if (parts.isEmpty() || parts.contains(Part.KILLS)) {
            new KillRate(harness).measure();
        }
        if (parts.isEmpty() || parts.contains(Part.CLOCK)) {
            new ClockGain(harness).measure();
            new ProbeCost(harness).measure();
        }
        if (parts.isEmpty() || parts.contains(Part.DEFECTS)) {
            timeToViolation(harness, PlantedDefect.ofOurOwn(harness.home()));
        }
        if (parts.isEmpty() || parts.contains(Part.REPORTS)) {
            timeToViolation(harness, PlantedDefect.ofReports(harness.home(), keptBack ? "kept-back" : "open"));
        }
        if (parts.isEmpty() || parts.contains(Part.SOAK)) {
            new SoakRate(harness).measure();
        }
        if (parts.isEmpty() || parts.contains(Part.CHECK)) {
            new CheckRate(harness).measure();
        }
        return 0;
    }

    private void timeToViolation(Harness harness, List<PlantedDefect> defects)
            throws IOException, InterruptedException {
        new TimeToViolation(harness, Durations.ofOption("--budget", budget), replays)
                .measure(defects.stream()
                        .filter(defect -> only.isEmpty() || only.contains(defect.name()))
                        .toList());
    }
}
