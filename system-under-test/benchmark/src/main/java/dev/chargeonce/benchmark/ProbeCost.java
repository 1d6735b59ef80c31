package dev.chargeonce.benchmark;

import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.history.History;
import dev.chargeonce.runfolder.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The time from a kill of the shop's order service until it has accepted an order, with the probe and without. */
record ProbeCost(Harness harness) {
    private static final int TURNS = 2;
    private static final int RESTARTS_A_TURN = 6;
    private static final String KILL =
            "  - {each: scenario, flows: [pay], faults: [{do: kill-before, at: order serve POST /orders}]}\n";

    /** It fires only where there is a probe, which shows that each side is what it claims to be. */
    private static final String SKEW =
            "  - {each: scenario, flows: [pay], faults: [{do: skew-clock, at: order serve POST /orders, behind: 1ms, for: 1ms}]}\n";

    void measure() throws IOException, InterruptedException {
        // These write the class-data archives, if there are none yet.
        restarts(true, 0, 1);
        restarts(false, 0, 1);
        List<Long> with = new ArrayList<>();
        List<Long> without = new ArrayList<>();
        for (int turn = 1; turn <= TURNS; turn++) {
            with.addAll(restarts(true, turn, RESTARTS_A_TURN));
            without.addAll(restarts(false, turn, RESTARTS_A_TURN));
        }
        Harness.print(
                "%nrestart, median of %d: %.0f ms with the probe, %.0f ms without, %+.0f%%",
                with.size(), median(with), median(without), 100 * (median(with) / median(without) - 1));
    }

    private List<Long> restarts(boolean probe, int turn, int count) throws IOException, InterruptedException {
        String name = (probe ? "restarts-probe-" : "restarts-plain-") + turn;
        List<String> arguments = new ArrayList<>(List.of("run", "--clock=real"));
        // A scenario each, as the cases of one would share a kill.
        for (int part = 0; part <= count; part++) {
            Path scenario = harness.out().resolve(name + "-" + part + ".yaml");
            Files.writeString(scenario, "cases:\n" + (part < count ? KILL : SKEW));
            arguments.add(scenario.toString());
        }
        Harness.Result result = harness.with("-Dchargeonce.probe=" + probe).run(name, arguments);
        History history = new RunFolder(result.folder()).stored().judge().history();
        List<Killed> kills = history.all(Killed.class);
        boolean skewed = history.all(FaultFired.class).size() > kills.size();
        if (kills.size() != count || skewed != probe) {
            throw new IOException(name + " was not " + count + " restarts " + (probe ? "with" : "without")
                    + " the probe:\n" + result.output());
        }
        return kills.stream().map(kill -> untilAccepted(kill, history)).toList();
    }

    private static long untilAccepted(Killed kill, History history) {
        return history.all(Answered.class).stream()
                .filter(answer -> answer.accepted() && answer.atMs() > kill.atMs())
                .mapToLong(answer -> answer.atMs() - kill.atMs())
                .min()
                .orElseThrow();
    }

    private static double median(List<Long> values) {
        List<Long> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2.0;
    }
}
