package dev.chargeonce.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** For each planted defect, the time until explore shows a violation, beside that for faults at random times. */
record TimeToViolation(Harness harness, Duration budget, int replays) {
    private static final int LEAST_RATE = 10;
    private static final Pattern REPRODUCED = Pattern.compile("reproduced (\\d+ of \\d+)");

    void measure(List<PlantedDefect> defects) throws IOException, InterruptedException {
        Map<PlantedDefect, Harness.Result> explored = new LinkedHashMap<>();
        for (PlantedDefect defect : defects) {
            Harness.Result result = harness.run(
                    defect.name(),
                    defect.after("explore", "--depth", "2", "--budget", budget.toSeconds() + "s", "--fail-fast"));
            Harness.print("%s: %s in %.0f s", defect.name(), result.verdict(), result.seconds());
            explored.put(defect, result);
        }
        Harness.print(
                "%n| Defect | Explore: first violation | Shrunk and ended | Faults | Replay | Random times |%n|---|---|---|---|---|---|");
        int ours = 0;
        int theirs = 0;
        for (var entry : explored.entrySet()) {
            Harness.Result result = entry.getValue();
            OptionalDouble rival = rival(entry.getKey(), result).firstViolationSeconds();
            List<String> faults = new ArrayList<>();
            List<String> reproduced = new ArrayList<>();
            for (JsonNode finding : result.json().path("findings")) {
                faults.add(finding.path("faults").asText("not shrunk"));
                reproduced.add(replay(
                        entry.getKey().name() + "-replay-" + faults.size(),
                        result.folder().resolve(finding.path("replay").asText())));
            }
            Harness.print(
                    "| `%s` | %s | %.0f s | %s | %s | %s |",
                    entry.getKey().name(),
                    seconds(result.firstViolationSeconds()),
                    result.seconds(),
                    String.join(", ", faults),
                    String.join(", ", reproduced),
                    seconds(rival));
            ours += isInTime(result.firstViolationSeconds()) ? 1 : 0;
            theirs += isInTime(rival) ? 1 : 0;
        }
        Harness.print(
                "%nwithin %d s, of %d defects: explore %d, random times %d",
                budget.toSeconds(), explored.size(), ours, theirs);
    }

    /** It has all that explore has but the steps: the same checks, quick restarts, eviction, and no less load. */
    private Harness.Result rival(PlantedDefect defect, Harness.Result explored)
            throws IOException, InterruptedException {
        long rate = Math.max(LEAST_RATE, Math.round(explored.json().path("keys").asDouble() / explored.seconds()));
        return harness.run(
                defect.name() + "-random",
                defect.after(
                        "soak",
                        "--for",
                        budget.toSeconds() + "s",
                        "--rate",
                        String.valueOf(rate),
                        "--judge-every",
                        "10s",
                        "--timed-only",
                        "--evict",
                        "--fail-fast"));
    }

    private String replay(String name, Path file) throws IOException, InterruptedException {
        if (replays == 0) {
            return "-";
        }
        Matcher said = REPRODUCED.matcher(
                harness.run(name, List.of("replay", file.toString(), "--times", String.valueOf(replays)))
                        .output());
        return said.find() ? said.group(1) : "failed";
    }

    private boolean isInTime(OptionalDouble seconds) {
        return seconds.isPresent() && seconds.getAsDouble() <= budget.toSeconds();
    }

    private static String seconds(OptionalDouble seconds) {
        return seconds.isPresent() ? Math.round(seconds.getAsDouble()) + " s" : "not found";
    }
}
