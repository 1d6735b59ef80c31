package dev.chargeonce.properties;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The system's tables, the gateway's ledger and what the client was told say the same. */
final class BooksAgree extends MoneyProperty {

    @Override
    public String name() {
        return "books-agree";
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        if (!story.isAtRest()) {
            return List.of();
        }
        List<Problem> problems = new ArrayList<>();
        compareOrderWithLedger(story, facts, problems);
        if (story.standing() != Standing.OPEN) {
            if (facts.paymentRows() && !mayNotKnow(story, false, story.charges(), story.paymentRows())) {
                compareRows(story, "charged", story.charges(), story.paymentRows(), problems);
            }
            if (facts.refundRows() && !mayNotKnow(story, true, story.refunds(), story.refundRows())) {
                compareRows(story, "refunded", story.refunds(), story.refundRows(), problems);
            }
        }
        compareOrderWithWhatWasTold(story, problems);
        return problems;
    }

    private static void compareOrderWithLedger(Story story, CheckableFacts facts, List<Problem> problems) {
        Standing standing = story.standing();
        Amount kept = Amount.sum(story.charges()).minus(Amount.sum(story.refunds()));
        // With no refunds to count, only the payment's going can show that all of it was given back.
        boolean mustBeGone = !facts.showsRefunds()
                && standing == Standing.UNDONE
                && Amount.sum(story.refundsPromised()).compareTo(kept) >= 0;
        if (!story.refundsAsked().isEmpty() && standing != Standing.NONE && !mustBeGone) {
            return;
        }
        if ((standing == Standing.UNDONE || standing == Standing.NONE) && !kept.isZero()) {
            problems.add(new Problem(
                    Kind.MONEY_KEPT,
                    standing.label(),
                    "is " + standing.label() + " but the customer has paid " + story.show(kept)
                            + (facts.showsRefunds()
                                    ? ""
                                    : " (the system file has no 'refunds' that could show otherwise)")));
        }
        if (standing == Standing.PAID && !kept.isPositive()) {
            problems.add(new Problem(Kind.PAID_WITHOUT_MONEY, "is paid but the gateway holds no money for it"));
        }
    }

    /** A gateway that answers with an error may have moved the money. A system that then parks the order may lack that row. */
    private static boolean mayNotKnow(Story story, boolean ofRefunds, List<Amount> ledger, List<Amount> rows) {
        return story.standing() == Standing.PARKED
                && story.all(Step.class).stream()
                        .anyMatch(step -> step.name().kind() == StepKind.CALL
                                && step.result() == StepResult.FAILED
                                && step.name().subject().equals("refund") == ofRefunds)
                && rows.stream()
                        .allMatch(row -> Collections.frequency(rows, row) <= Collections.frequency(ledger, row));
    }

    private static void compareRows(
            Story story, String verb, List<Amount> ledger, List<Amount> rows, List<Problem> problems) {
        if (!ledger.stream().sorted().toList().equals(rows.stream().sorted().toList())) {
            problems.add(new Problem(
                    Kind.ROWS_DIFFER_FROM_LEDGER,
                    verb,
                    "was " + verb + " " + story.show(ledger) + " by the gateway, but " + story.show(rows)
                            + " by the system's books"));
        }
    }

    private static void compareOrderWithWhatWasTold(Story story, List<Problem> problems) {
        Standing standing = story.standing();
        if (story.orderAccepted() && standing == Standing.NONE) {
            problems.add(new Problem(Kind.ACCEPTED_BUT_MISSING, "was accepted but does not exist"));
        }
        boolean refused = story.answers(Answered.Purpose.ORDER).stream().anyMatch(Answered::refused);
        if (refused && !story.orderAccepted() && standing == Standing.PAID) {
            problems.add(new Problem(Kind.REFUSED_BUT_PAID, "was refused but is paid"));
        }
        if (story.promises().cancelWasAccepted() && standing == Standing.PAID) {
            problems.add(new Problem(Kind.CANCELLED_BUT_PAID, "is paid, though its cancellation was accepted"));
        }
        boolean mayBeUndone = story.mayBeUndoneOnRequest();
        Stream.concat(
                        story.all(Told.class).stream().map(Told::standing),
                        story.all(Observed.class).stream().map(Observed::standing))
                .filter(earlier -> earlier.isComplete() && earlier != standing)
                .filter(earlier -> !(earlier == Standing.PAID && mayBeUndone))
                .findFirst()
                .ifPresent(earlier -> problems.add(new Problem(
                        Kind.OUTCOME_CHANGED,
                        earlier.label(),
                        "was " + earlier.label() + " and is now " + standing.label())));
    }
}
