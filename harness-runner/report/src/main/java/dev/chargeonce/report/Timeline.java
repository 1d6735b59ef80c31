package dev.chargeonce.report;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Violation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The few steps that show how a key came to break a property. */
final class Timeline {
    private static final Set<String> ABOUT_MONEY =
            Set.of("charged-once", "refunded-once", "amounts-match", "books-agree");
    private static final int STEPS_BEFORE_FAULT = 2;
    private static final int MOST_ROWS = 14;
    private static final int ROWS_AFTER_A_LONG_WAIT = 4;

    private record Row(long atMs, String actor, String what, String result) {}

    private final Story story;
    private final List<Step> steps;
    private final List<Step> struckSteps;
    private final List<FaultFired> faults;

    private Timeline(Story story) {
        this.story = story;
        this.steps = story.steps();
        this.struckSteps = story.struckSteps();
        this.faults = story.all(FaultFired.class);
    }

    static List<String> of(Story story, Violation violation) {
        Timeline timeline = new Timeline(story);
        List<Step> calls =
                ABOUT_MONEY.contains(violation.property()) ? timeline.aroundTheMoney(violation.property()) : List.of();
        return timeline.render(calls.isEmpty() ? timeline.aroundTheFault() : calls, !calls.isEmpty());
    }

    private List<Step> aroundTheMoney(String property) {
        List<Step> shown = new ArrayList<>(steps.stream()
                .filter(step -> step.name().kind() == StepKind.CALL)
                .filter(step -> !property.equals("charged-once")
                        || !step.name().subject().equals("refund"))
                .toList());
        if (!shown.isEmpty()) {
            Step last = shown.get(shown.size() - 1);
            steps.stream()
                    .filter(step -> step.number() > last.number()
                            && step.name().kind() == StepKind.COMMIT
                            && step.instance().equals(last.instance()))
                    .findFirst()
                    .ifPresent(shown::add);
            steps.stream()
                    .filter(step -> struckSteps.contains(step) && !shown.contains(step))
                    .toList()
                    .forEach(shown::add);
        }
        return shown;
    }

    /** The struck service's steps from just before the first fault; failing that, all that came after it, or the last few. */
    private List<Step> aroundTheFault() {
        Optional<Step> struck = steps.stream().filter(struckSteps::contains).findFirst();
        if (struck.isPresent()) {
            List<Step> own = steps.stream()
                    .filter(step ->
                            step.name().service().equals(struck.get().name().service()))
                    .toList();
            return own.subList(Math.max(0, own.indexOf(struck.get()) - STEPS_BEFORE_FAULT), own.size());
        }
        return faults.isEmpty()
                ? steps.subList(Math.max(0, steps.size() - MOST_ROWS / 2), steps.size())
                : steps.stream()
                        .filter(step -> step.endMs() >= faults.get(0).atMs())
                        .toList();
    }

    private List<String> render(List<Step> shown, boolean money) {
        List<Row> rows = new ArrayList<>();
        Deque<Money> ledger = new ArrayDeque<>(story.all(Money.class));
        shown.forEach(step -> rows.add(row(step, ledger)));
        faults.forEach(fault -> rows.add(row(fault, shown)));
        rows.sort(Comparator.comparingLong(Row::atMs));
        return rows.isEmpty() ? List.of() : table(rows, money ? "gateway" : "");
    }

    /** Other threads go on while a step is held, so the row above a fault need not be the one that it struck. */
    private Row row(FaultFired fault, List<Step> shown) {
        Optional<Step> struck = story.stepStruckBy(fault);
        String where = struck.filter(step -> shown.stream()
                        .anyMatch(other -> other.number() > step.number() && other.atMs() <= fault.atMs()))
                .map(step -> " (the step at " + timeOf(step.atMs()) + ")")
                .orElse("");
        return new Row(fault.atMs(), struck.map(Step::instance).orElse(""), fault.description() + where, "");
    }

    /** A bare number is milliseconds. */
    private String timeOf(long atMs) {
        long ms = atMs - zeroMs();
        return Elapsed.isShort(ms) ? String.valueOf(ms) : Elapsed.of(ms);
    }

    private long zeroMs() {
        return Stream.concat(steps.stream(), faults.stream())
                .mapToLong(Event::atMs)
                .min()
                .orElse(0);
    }

    /** The entry that this step made, which no other step can then claim. */
    static Optional<Money> takeEntryOf(Step step, Deque<Money> ledger) {
        Optional<Money> entry =
                ledger.stream().filter(money -> mayHaveMade(step, money)).findFirst();
        entry.ifPresent(ledger::remove);
        return entry;
    }

    static boolean mayHaveMade(Step step, Money entry) {
        return step.name().kind() == StepKind.CALL && entry.atMs() >= step.atMs() && entry.atMs() <= step.endMs();
    }

    private Row row(Step step, Deque<Money> ledger) {
        String what = Labels.of(step.name().kind()) + " " + step.name().subject();
        Optional<Money> entry = takeEntryOf(step, ledger);
        if (entry.isEmpty()) {
            return new Row(step.atMs(), step.instance(), what, outcome(step));
        }
        Money money = entry.get();

        boolean newKey = story.all(Money.class).stream()
                .takeWhile(earlier -> !earlier.equals(money))
                .anyMatch(earlier ->
                        earlier.kind() == money.kind() && !Objects.equals(earlier.gatewayKey(), money.gatewayKey()));
        return new Row(step.atMs(), step.instance(), what + (newKey ? ", new key" : ""), outcome(money));
    }

    static String outcome(Step step) {
        return switch (step.result()) {
            case DONE -> step.name().kind() == StepKind.CALL ? "answered, no money moved" : "";
            case FAILED -> "refused";
            case DROPPED -> "never arrived";
            case UNKNOWN -> "no answer";
        };
    }

    static String outcome(Money money) {
        String verb = switch (money.kind()) {
            case CHARGE -> "charged";
            case AUTHORIZATION -> "authorized";
            case CAPTURE -> "captured";
            case VOID -> "voided";
            case REFUND -> "refunded";
            case EFFECT -> "made " + money.effect();
            case UNDO -> "undid " + money.effect();
        };
        return money.stoppedBy() == null ? verb + " " + money.id() : "stopped: " + money.stoppedBy();
    }

    private List<String> table(List<Row> all, String resultHeading) {
        List<Row> late = afterALongWait(all);
        List<Row> first = all.subList(0, Math.min(all.size(), MOST_ROWS - late.size()));
        List<Row> rows = Stream.concat(first.stream(), late.stream()).toList();
        Set<String> actors =
                rows.stream().map(Row::actor).filter(actor -> !actor.isEmpty()).collect(toSet());
        Function<Row, String> left =
                row -> actors.size() == 1 || row.actor.isEmpty() ? row.what : row.actor + " " + row.what;
        String heading = actors.size() == 1 ? actors.iterator().next() : "step";
        int width = Math.max(
                heading.length(),
                rows.stream()
                        .filter(row -> !row.result.isEmpty())
                        .mapToInt(row -> left.apply(row).length())
                        .max()
                        .orElse(0));
        boolean brief = Elapsed.isShort(rows.get(rows.size() - 1).atMs - zeroMs());
        Function<Row, String> time = row -> brief ? timeOf(row.atMs) : Elapsed.of(row.atMs - zeroMs());
        int timeWidth = Math.max(
                6, rows.stream().map(time).mapToInt(String::length).max().orElse(0));
        String format = "%" + timeWidth + "s  %-" + width + "s  %2s  %s";
        List<String> lines = new ArrayList<>(
                List.of(String.format(Locale.ROOT, format, brief ? "ms" : "time", heading, "", resultHeading)
                        .stripTrailing()));
        rows.forEach(row -> lines.add(String.format(
                        Locale.ROOT,
                        format,
                        time.apply(row),
                        left.apply(row),
                        row.result.isEmpty() ? "" : "->",
                        row.result)
                .stripTrailing()));
        if (rows.size() < all.size()) {
            lines.add(
                    1 + first.size(),
                    " ".repeat(timeWidth + 2) + "and " + (all.size() - rows.size()) + " more in the history");
        }
        return lines;
    }

    /** What came after the last long wait, such as a nightly job, must not be cut off with the retries before it. */
    private static List<Row> afterALongWait(List<Row> all) {
        for (int index = all.size() - 1;
                all.size() > MOST_ROWS && index > MOST_ROWS - ROWS_AFTER_A_LONG_WAIT;
                index--) {
            if (!Elapsed.isShort(all.get(index).atMs - all.get(index - 1).atMs)) {
                return all.subList(index, Math.min(all.size(), index + ROWS_AFTER_A_LONG_WAIT));
            }
        }
        return List.of();
    }
}
