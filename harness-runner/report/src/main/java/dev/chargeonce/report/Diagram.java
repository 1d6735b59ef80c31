package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The layout of a sequence diagram of one key. All measures are pixels. */
record Diagram(
        int width, int height, int timeX, String timeHeading, List<Lane> lanes, List<Arrow> arrows, String summary) {
    private static final int LANE_WIDTH = 150;
    private static final int ROW_HEIGHT = 30;
    private static final int LEAST_TIME_WIDTH = 50;
    private static final int TIME_TO_FIRST_LANE = 60;
    private static final int CHARACTER_WIDTH = 7;
    private static final int TOP_MARGIN = 62;
    private static final int MOST_ROWS = 70;
    private static final int ROWS_AFTER_THE_LAST_CALL = 3;
    private static final int LONGEST_LABEL = 72;

    record Lane(String title, int x) {}

    /** With {@code band} it is a fault or a gap, drawn across all lanes. */
    record Arrow(
            int y, int fromX, int toX, int labelX, String side, String time, String label, String look, boolean band) {}

    private record Row(long atMs, String from, String to, String label, String look) {}

    static Diagram of(Story story) {
        List<Row> rows = shortened(rows(story));
        List<String> used = rows.stream()
                .flatMap(row -> Stream.of(row.from, row.to))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        List<String> servers = List.of("database", "key-value store", "broker", "gateway");
        List<String> names = used.stream()
                .sorted(Comparator.comparingInt(name -> name.equals("client") ? -2 : servers.indexOf(name)))
                .toList();
        long lengthMs = rows.isEmpty() ? 0 : rows.get(rows.size() - 1).atMs - rows.get(0).atMs;
        boolean brief = Elapsed.isShort(lengthMs);
        Function<Row, String> time = row -> {
            long ms = row.atMs - rows.get(0).atMs;
            return brief ? Pages.count(ms) : Elapsed.of(ms);
        };
        int timeX = Math.max(
                LEAST_TIME_WIDTH,
                CHARACTER_WIDTH
                        * rows.stream()
                                .map(time)
                                .mapToInt(text -> text.length() + 1)
                                .max()
                                .orElse(0));
        int leftMargin = timeX + TIME_TO_FIRST_LANE;
        int width = Math.max(760, leftMargin + names.size() * LANE_WIDTH);
        int laneWidth = (width - leftMargin - 70) / Math.max(1, names.size() - 1);
        ToIntFunction<String> xOf = name -> leftMargin + Math.max(0, names.indexOf(name)) * laneWidth;
        List<Arrow> arrows = new ArrayList<>();
        for (Row row : rows) {
            int fromX = xOf.applyAsInt(row.from);
            int toX = xOf.applyAsInt(row.to);
            boolean leftHalf =
                    Math.min(fromX, toX) < width - CHARACTER_WIDTH * Math.min(row.label.length(), LONGEST_LABEL);
            arrows.add(new Arrow(
                    TOP_MARGIN + arrows.size() * ROW_HEIGHT,
                    fromX,
                    toX,
                    leftHalf ? Math.min(fromX, toX) + 8 : Math.max(fromX, toX) - 8,
                    leftHalf ? "start" : "end",
                    time.apply(row),
                    StringUtils.abbreviate(row.label, LONGEST_LABEL),
                    row.look,
                    row.to.isEmpty()));
        }
        return new Diagram(
                width,
                TOP_MARGIN + arrows.size() * ROW_HEIGHT,
                timeX,
                brief ? "ms" : "time",
                names.stream().map(name -> new Lane(name, xOf.applyAsInt(name))).toList(),
                arrows,
                "The steps of " + story.key() + ": "
                        + rows.stream()
                                .map(row -> (row.from + " " + row.label).strip())
                                .collect(joining("; ")));
    }

    private static List<Row> rows(Story story) {
        Deque<Money> ledger = new ArrayDeque<>(story.all(Money.class));

        Set<StepName> ofClient = requestsOfClient(story);
        List<Row> rows = new ArrayList<>();
        List<Step> struckSteps = story.struckSteps();
        for (Step step : story.steps()) {
            boolean struck = struckSteps.contains(step);
            if (step.name().kind() != StepKind.OFFSET_COMMIT || struck) {
                String caller = ofClient.contains(step.name()) ? "client" : "a service";
                rows.add(row(story, step, caller, Timeline.takeEntryOf(step, ledger), struck));
            }
        }
        for (FaultFired fault : story.all(FaultFired.class)) {
            String instance = story.stepStruckBy(fault).map(Step::instance).orElse("");
            rows.add(new Row(fault.atMs(), instance, "", fault.description(), "fault"));
        }
        rows.sort(Comparator.comparingLong(Row::atMs));
        return rows;
    }

    /** The history does not say who sent a request. The client's are those at whose end it got an answer. */
    private static Set<StepName> requestsOfClient(Story story) {
        List<Step> served = story.all(Step.class).stream()
                .filter(step -> step.name().kind() == StepKind.SERVE)
                .toList();
        return story.all(Event.Answered.class).stream()
                .flatMap(answer -> served.stream()
                        .filter(step -> step.atMs() <= answer.atMs())
                        .min(Comparator.comparingLong(step -> Math.abs(step.endMs() - answer.atMs())))
                        .stream())
                .map(Step::name)
                .collect(toSet());
    }

    private static Row row(Story story, Step step, String caller, Optional<Money> money, boolean struck) {
        StepName name = step.name();
        String outcome = money.map(entry -> StringUtils.abbreviate(Timeline.outcome(entry), 44)
                        + (entry.amount().isZero() ? "" : " (" + story.show(entry) + ")"))
                .orElseGet(() -> Timeline.outcome(step));
        String label = (name.kind().isHttp() ? "" : Labels.of(name.kind()) + " ")
                + name.subject()
                + (outcome.isEmpty() ? "" : " → " + outcome);
        String look = (money.isPresent() ? "money" : "")
                + (struck ? " struck" : "")
                + (step.result() == StepResult.DONE ? "" : " undone");
        return switch (name.kind()) {
            case SERVE ->
                new Row(step.atMs(), name.deliversWebhook() ? "gateway" : caller, step.instance(), label, look);
            case CALL -> new Row(step.atMs(), step.instance(), "gateway", label, look);
            case COMMIT, STATEMENT -> new Row(step.atMs(), step.instance(), "database", label, look);
            case COMMAND -> new Row(step.atMs(), step.instance(), "key-value store", label, look);
            case PRODUCE, OFFSET_COMMIT, TRANSACTION_COMMIT ->
                new Row(step.atMs(), step.instance(), "broker", label, look);
            case DELIVER -> new Row(step.atMs(), "broker", step.instance(), label, look);
        };
    }

    /** Keeps what is near a fault or the money, and the end. Each stretch between becomes one row. */
    private static List<Row> shortened(List<Row> rows) {
        List<Row> kept = new ArrayList<>();
        int skipped = 0;
        for (int index = 0; index < rows.size(); index++) {
            boolean near =
                    rows
                            .subList(Math.max(0, index - ROWS_AFTER_THE_LAST_CALL), Math.min(rows.size(), index + 3))
                            .stream()
                            .anyMatch(row -> row.look.matches(".*(money|struck|fault).*"));
            boolean afterALongWait = index > 0 && !Elapsed.isShort(rows.get(index).atMs - rows.get(index - 1).atMs);
            if (index >= rows.size() - 2 || (kept.size() < MOST_ROWS && (near || afterALongWait || index < 2))) {
                if (skipped > 0) {
                    kept.add(
                            skipped == 1
                                    ? rows.get(index - 1)
                                    : new Row(rows.get(index - skipped).atMs, "", "", skipped + " more steps", "gap"));
                }
                if (afterALongWait) {
                    long waitMs = rows.get(index).atMs - rows.get(index - 1).atMs;
                    kept.add(new Row(
                            rows.get(index - 1).atMs, "", "", "nothing for " + Pages.seconds(waitMs / 1e3), "gap"));
                }
                kept.add(rows.get(index));
                skipped = 0;
            } else {
                skipped++;
            }
        }
        return kept;
    }
}
