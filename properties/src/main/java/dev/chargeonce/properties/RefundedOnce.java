package dev.chargeonce.properties;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** At most one refund and refund row for each refund asked; exactly one if a charged order was undone; none unasked. */
final class RefundedOnce extends MoneyProperty {

    @Override
    public String name() {
        return "refunded-once";
    }

    @Override
    public Optional<String> lacks(CheckableFacts facts) {
        return facts.showsRefunds() ? super.lacks(facts) : Optional.of("gateway or refunds");
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        List<Problem> problems = new ArrayList<>();
        List<Amount> refunds = story.refunds();
        List<Amount> rows = story.refundRows();
        int asked = story.refundsAsked().size();
        // An order that is not paid may be in the middle of undoing itself, which takes one refund.
        int most = story.restsAs(Standing.PAID) ? asked : Math.max(asked, 1);
        if (refunds.size() > most) {
            problems.add(
                    most == 0
                            ? new Problem(
                                    Kind.REFUNDED_UNASKED,
                                    "is paid but was refunded " + story.show(refunds) + " unasked")
                            : new Problem(
                                    Kind.REFUNDED_AGAIN,
                                    "was refunded " + times(refunds.size()) + " (" + story.show(refunds) + ")"));
        }
        // Of several partial refunds, one made twice must not stand in for another that was never made.
        story.refundsAsked().stream()
                .filter(part ->
                        Collections.frequency(refunds, part) > Collections.frequency(story.refundsAsked(), part))
                .findFirst()
                .ifPresent(part -> problems.add(new Problem(
                        Kind.PART_REFUNDED_AGAIN,
                        "had its refund of " + story.show(part) + " made "
                                + times(Collections.frequency(refunds, part)))));
        if (rows.size() > most) {
            problems.add(new Problem(
                    Kind.EXTRA_REFUND_ROWS,
                    "has more refund rows (" + story.show(rows) + ") than the " + most + " due"));
        }
        int due = due(story);
        List<Amount> promised = story.refundsPromised();
        if (story.isAtRest()
                && !story.charges().isEmpty()
                && refunds.size() < promised.size()
                && promised.size() > 1
                && Amount.sum(promised).compareTo(Amount.sum(story.charges())) > 0) {
            problems.add(new Problem(
                    Kind.PROMISED_TOO_MUCH,
                    "was promised refunds of " + story.show(promised) + " after a charge of "
                            + story.show(story.charges()) + ", and got " + story.show(refunds)));
        } else if (refunds.size() < due) {
            problems.add(new Problem(
                    Kind.REFUND_MISSING,
                    story.standing().label(),
                    "is " + story.standing().label() + " after a charge of " + story.show(story.charges())
                            + " but was "
                            + (refunds.isEmpty() ? "never refunded" : "refunded only " + times(refunds.size()))));
        }
        // Nor must a refund that was only asked for stand in for one that was promised.
        if (due > 0 && refunds.size() >= due && story.refundsAsked().containsAll(refunds)) {
            promised.stream()
                    .filter(part -> !refunds.contains(part))
                    .findFirst()
                    .ifPresent(part -> problems.add(new Problem(
                            Kind.REFUND_MISSING,
                            story.standing().label(),
                            "never got the refund of " + story.show(part) + " that it was promised")));
        }
        if (facts.refundRows() && rows.size() < due) {
            problems.add(new Problem(
                    Kind.REFUND_ROWS_MISSING, "has " + rows.size() + " refund rows where " + due + " are due"));
        }
        problems.addAll(failingNearMisses(story, facts, kind -> kind == Money.Kind.REFUND));
        return problems;
    }

    private static int due(Story story) {
        if (story.charges().isEmpty()) {
            return 0;
        }
        int promised = story.refundsPromised().size();
        if (story.restsAs(Standing.UNDONE)) {
            return Math.max(promised, 1);
        }
        return story.restsAs(Standing.PAID) ? promised : 0;
    }
}
