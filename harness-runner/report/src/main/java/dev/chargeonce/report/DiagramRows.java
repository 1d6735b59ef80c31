package dev.chargeonce.report;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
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
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a diagram says of one order: its steps, the faults that it met, and the money that moved. */
final class DiagramRows {
    private static final int LONGEST_LABEL = 200;

    /** A kill and the fault that asked for it are recorded apart. */
    private static final long SAME_KILL_MS = 1_000;

    /** With no {@code to}, it happened to {@code from}; with neither, to the whole system. */
    record Row(long atMs, String from, String to, String label, String detail, String look) {
        boolean isEvidence() {
            return look.matches(".*(money|struck|fault|again).*");
        }
    }

    private final Story story;
    private final List<Step> steps;
    private final List<Step> struckSteps;
    private final Set<StepName> ofClient;
    private final Deque<Money> ledger;

    private DiagramRows(Story story) {
        this.story = story;
        this.steps = story.steps();
        this.struckSteps = story.struckSteps();
        this.ofClient = requestsOfClient(story);
        this.ledger = new ArrayDeque<>(story.all(Money.class));
    }

    static List<Row> of(Story story, History history) {
        return new DiagramRows(story).rows(history);
    }

    private List<Row> rows(History history) {
        List<Row> rows = new ArrayList<>();
        for (Step step : steps) {
            if (step.name().kind() != StepKind.OFFSET_COMMIT || struckSteps.contains(step)) {
                rows.add(row(step));
            }
        }
        // What is left was made by no call of the system, as when a customer pays on the gateway's own page.
        ledger.forEach(entry -> rows.add(new Row(entry.atMs(), "gateway", "", outcomeOf(entry), "", "money")));
        for (FaultFired fault : story.all(FaultFired.class)) {
            String instance = story.stepStruckBy(fault).map(Step::instance).orElse("");
            rows.add(new Row(fault.atMs(), instance, "", fault.description(), "", "fault"));
        }
        killsOfOtherCases(history)
                .forEach(kill ->
                        rows.add(new Row(kill.atMs(), kill.node(), "", "KILLED for another case", "", "fault")));
        rows.sort(Comparator.comparingLong(Row::atMs));
        return rows;
    }

    /** Cases share a round, so an order also suffers the kills that were aimed at others. */
    private Stream<Killed> killsOfOtherCases(History history) {
        LongSummaryStatistics life = steps.stream().mapToLong(Step::atMs).summaryStatistics();
        return history.all(Killed.class).stream()
                .filter(kill -> kill.atMs() >= life.getMin() && kill.atMs() <= life.getMax())
                .filter(kill -> steps.stream().anyMatch(step -> step.instance().equals(kill.node())))
                .filter(kill -> story.all(FaultFired.class).stream().noneMatch(own -> mayHaveAskedFor(kill, own)));
    }

    private boolean mayHaveAskedFor(Killed kill, FaultFired own) {
        return Math.abs(own.atMs() - kill.atMs()) < SAME_KILL_MS
                && story.stepStruckBy(own)
                        .map(step -> step.instance().equals(kill.node()))
                        .orElse(true);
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

    private Row row(Step step) {
        StepName name = step.name();
        Optional<Money> money = Timeline.takeEntryOf(step, ledger);
        String outcome = money.map(this::outcomeOf).orElseGet(() -> Timeline.outcome(step));
        boolean again = isRedelivery(step);
        String label = (name.kind().isHttp() ? "" : Labels.of(name.kind()) + " ")
                + name.subject()
                + (again ? " AGAIN" : "")
                + (outcome.isEmpty() ? "" : " → " + outcome);
        String look = (money.isPresent() ? "money" : "")
                + (again ? " again" : "")
                + (struckSteps.contains(step) ? " struck" : "")
                + (step.result() == StepResult.DONE ? "" : " undone");
        boolean incoming = name.kind() == StepKind.SERVE || name.kind() == StepKind.DELIVER;
        return new Row(
                step.atMs(),
                incoming ? peerOf(name) : step.instance(),
                incoming ? step.instance() : peerOf(name),
                StringUtils.abbreviate(label, LONGEST_LABEL),
                money.map(entry -> Books.keyOf(entry, story)).orElse(""),
                look);
    }

    private String outcomeOf(Money entry) {
        return Timeline.outcome(entry) + (entry.amount().isZero() ? "" : " (" + story.show(entry) + ")");
    }

    private String peerOf(StepName name) {
        return switch (name.kind()) {
            case SERVE -> name.deliversWebhook() ? "gateway" : ofClient.contains(name) ? "client" : "a service";
            case CALL -> "gateway";
            case COMMIT, STATEMENT -> "database";
            case COMMAND -> "key-value store";
            case PRODUCE, OFFSET_COMMIT, TRANSACTION_COMMIT, DELIVER -> "broker";
        };
    }

    /** Of a record or a webhook. Two records may carry the same ids, so it takes more deliveries than there were such records. */
    private boolean isRedelivery(Step step) {
        if (step.name().kind() != StepKind.DELIVER && !step.name().deliversWebhook()) {
            return false;
        }
        List<Step> earlier = steps.stream()
                .filter(other -> other.number() < step.number()
                        && other.result() != StepResult.DROPPED
                        && other.name().subject().equals(step.name().subject()))
                .toList();
        long delivered = earlier.stream()
                .filter(other -> other.name().equals(step.name()) && other.ids().equals(step.ids()))
                .count();
        long produced = earlier.stream()
                .filter(other ->
                        other.name().kind() == StepKind.PRODUCE && other.ids().containsAll(step.ids()))
                .count();
        return delivered >= Math.max(1, produced);
    }
}
