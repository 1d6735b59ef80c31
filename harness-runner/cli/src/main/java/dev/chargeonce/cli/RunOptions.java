package dev.chargeonce.cli;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RealClock;
import dev.chargeonce.deployment.Environment;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.history.Labels;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.runtime.time.SkippingClock;
import dev.chargeonce.system.SystemFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where and how a stack runs. */
final class RunOptions {

    @Option(
            names = "--runtime",
            paramLabel = "local|containers",
            description = "Child processes, which is the default, or Docker containers.")
    RuntimeKind runtime = RuntimeKind.LOCAL;

    enum Time {
        SKIP,
        REAL
    }

    @Option(
            names = "--clock",
            paramLabel = "skip|real",
            description = "Skip idle time wherever that is sound, which is the default, or never.")
    Time time = Time.SKIP;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Fixes keys, amounts and the choice of cases. Default: a fresh one.")
    @Nullable
    Long seed;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The run folder, new or empty. Default: a new one under runs/.")
    @Nullable
    Path out;

    @Option(
            names = "--toxiproxy",
            paramLabel = "URL|container",
            description = "Put a real Toxiproxy server in each link's path.")
    @Nullable
    String toxiproxy;

    /** Makes the run folder, so it comes after all other input has been accepted. */
    RunSettings settingsFor(SystemFile system, long defaultSeed) {
        Environment environment = new Environment(runtime, toxiproxy);
        system.requireStartableIn(runtime);
        RunFolder folder = out == null
                ? RunFolder.under(Path.of(System.getProperty("chargeonce.runs", "runs")))
                : RunFolder.at(out);
        long chosen = requireNonNullElse(seed, defaultSeed);
        Clock clock = time == Time.REAL ? new RealClock() : new SkippingClock();
        return new RunSettings(
                system,
                Labels.of(runtime),
                environment.testbedsFor(system, clock, chosen, folder.logs().path()),
                clock,
                chosen,
                folder,
                false);
    }
}
