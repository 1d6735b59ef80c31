package dev.chargeonce.trend;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.report.JsonFile;
import dev.chargeonce.verdict.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Merges shards, and sets nights side by side. The folder that it writes can be given to it again, for its nights. */
public final class Trend {
    private static final String NIGHTS = "nights.json";
    private static final int MOST_NIGHTS = 400;

    private record Stored(int format, List<Night> nights) {}

    private final List<Shards> runs;
    private final List<Night> nights;

    public Trend(List<Path> folders) {
        Map<Boolean, List<Path>> isTrend =
                folders.stream().distinct().collect(partitioningBy(folder -> Files.exists(folder.resolve(NIGHTS))));
        runs = Shards.group(isTrend.getOrDefault(false, List.of()).stream()
                .map(Result::read)
                .toList());
        Map<List<Object>, Night> distinct = new LinkedHashMap<>();
        Stream.concat(
                        isTrend.getOrDefault(true, List.of()).stream().flatMap(folder -> nightsIn(folder).stream()),
                        runs.stream().map(Shards::night))
                .forEach(night -> distinct.put(night.identity(), night));
        List<Night> all = distinct.values().stream()
                .sorted(Comparator.comparing(Night::began))
                .toList();
        if (all.isEmpty()) {
            throw new BadInput("there is no run in " + folders);
        }
        nights = all.subList(Math.max(0, all.size() - MOST_NIGHTS), all.size());
    }

    private static List<Night> nightsIn(Path folder) {
        Path file = folder.resolve(NIGHTS);
        try {
            return Result.JSON.treeToValue(JsonFile.read(file), Stored.class).nights.stream()
                    .map(night -> night.withPagesAt(page ->
                            Result.realPathOf(folder).resolve(page).normalize().toString()))
                    .toList();
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new BadInput(file + " is damaged: " + e.getMessage(), e);
        }
    }

    /** The worst of the runs that were given, so that a good one cannot hide another. Nights carried over do not count. */
    public Outcome outcome() {
        return runs.isEmpty()
                ? nights.get(nights.size() - 1).outcome()
                : Outcome.worst(runs.stream().map(run -> run.night().outcome()));
    }

    public List<NightLine> lines() {
        return NightLine.newestFirst(nights);
    }

    public void writeTo(Path out) throws IOException {
        Path here = Result.realPathOf(out);
        Set<String> casesOfFindings = nights.stream()
                .flatMap(night -> night.findings().stream())
                .map(Night.Symptom::caseName)
                .collect(toSet());
        List<Night> stored = nights.stream()
                .map(night -> night.keepingCases(casesOfFindings)
                        .withPagesAt(page -> here.relativize(Path.of(page)).toString()))
                .toList();
        Result.JSON
                .writerWithDefaultPrettyPrinter()
                .writeValue(out.resolve(NIGHTS).toFile(), new Stored(Result.FORMAT, stored));
        if (runs.size() == 1) {
            Files.writeString(
                    out.resolve("result.json"), runs.get(0).merged(out).toPrettyString() + "\n");
        }
        Files.writeString(out.resolve("report.html"), TrendPage.of(outcome(), lines(), here));
        Files.writeString(out.resolve("summary.md"), Markdown.of(outcome(), lines()));
    }
}
