package dev.chargeonce.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.history.Story;
import dev.chargeonce.runfolder.LogFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;

/** The lines of the services' logs that name an order, by its key or by any id that the system gave it. */
final class LogExcerpts {
    private static final int MOST_LINES = 20;
    private static final int LINES_BEFORE_THE_FAULT = 5;
    private static final int LONGEST_LINE = 400;
    private static final int BYTES_BEFORE_THE_FAULT = 4_000;

    record Excerpt(String source, String text) {}

    private final LogFolder folder;
    private final History history;
    private final Map<Key, Map<String, List<String>>> naming = new HashMap<>();

    /** Reads each log once, for all the stories. */
    LogExcerpts(LogFolder folder, History history, Collection<Story> stories) throws IOException {
        this.folder = folder;
        this.history = history;
        Map<String, Key> keyOfId = new HashMap<>();
        stories.forEach(story -> idsOf(story).forEach(id -> keyOfId.put(id, story.key())));
        for (String instance :
                stories.stream().flatMap(LogExcerpts::instancesOf).distinct().toList()) {
            try (BufferedReader lines = open(instance, 0, -1)) {
                lines.lines()
                        .forEach(line -> Ids.in(line).stream()
                                .flatMap(id -> Stream.ofNullable(keyOfId.get(id)))
                                .distinct()
                                .map(key -> naming.computeIfAbsent(key, any -> new HashMap<>())
                                        .computeIfAbsent(instance, any -> new ArrayList<>()))
                                .filter(found -> found.size() <= MOST_LINES)
                                .forEach(found -> found.add(line)));
            }
        }
    }

    /** A step may be a batch, which also has the ids of other orders. */
    private Stream<String> idsOf(Story story) {
        Stream<String> ofSteps = story.all(Step.class).stream()
                .flatMap(step -> step.ids().stream())
                .distinct()
                .filter(id -> history.storyOf(List.of(id))
                        .filter(owner -> owner.key().equals(story.key()))
                        .isPresent());
        Stream<String> captured = story.all(Event.Captured.class).stream().map(Event.Captured::id);
        return Stream.concat(Stream.concat(Stream.of(story.key().text()), captured), ofSteps);
    }

    /** The instances that faults struck come first. */
    List<Excerpt> of(Story story) throws IOException {
        List<Excerpt> excerpts = new ArrayList<>();
        List<String> struck = story.struckSteps().stream().map(Step::instance).toList();
        for (String instance :
                Stream.concat(struck.stream(), instancesOf(story)).distinct().toList()) {
            List<String> lines = naming.getOrDefault(story.key(), Map.of()).getOrDefault(instance, List.of());
            if (lines.size() > MOST_LINES) {
                add(excerpts, instance + ": the first lines about this order", lines.subList(0, MOST_LINES));
            } else if (lines.isEmpty() && struck.contains(instance)) {
                add(
                        excerpts,
                        instance + ": no line names this order, so these are the last before the fault",
                        beforeTheFault(story, instance));
            } else {
                add(excerpts, instance + ": the lines about this order", lines);
            }
        }
        return excerpts;
    }

    private List<String> beforeTheFault(Story story, String instance) throws IOException {
        long end = story.all(Event.LogsReached.class).stream()
                .findFirst()
                .map(reached -> reached.bytes().get(instance))
                .orElse(0L);
        long from = Math.max(0, end - BYTES_BEFORE_THE_FAULT);
        try (BufferedReader reader = open(instance, from, end - from)) {
            List<String> lines = reader.lines()
                    .skip(from == 0 ? 0 : 1)
                    .filter(line -> !line.isBlank() && !line.stripLeading().startsWith("at "))
                    .filter(line -> Ids.in(line).stream()
                            .allMatch(id -> history.storyOf(List.of(id)).isEmpty()))
                    .toList();
            return lines.subList(Math.max(0, lines.size() - LINES_BEFORE_THE_FAULT), lines.size());
        }
    }

    private static Stream<String> instancesOf(Story story) {
        return story.all(Step.class).stream().map(Step::instance).distinct();
    }

    private BufferedReader open(String instance, long from, long mostBytes) throws IOException {
        return new BufferedReader(new InputStreamReader(
                BoundedInputStream.builder()
                        .setInputStream(folder.open(instance, from))
                        .setMaxCount(mostBytes)
                        .get(),
                UTF_8));
    }

    private static void add(List<Excerpt> excerpts, String source, List<String> lines) {
        if (!lines.isEmpty()) {
            excerpts.add(new Excerpt(
                    source,
                    lines.stream()
                            .map(line -> TextReport.harmless(StringUtils.abbreviate(Secrets.scrub(line), LONGEST_LINE)))
                            .collect(joining("\n"))));
        }
    }
}
