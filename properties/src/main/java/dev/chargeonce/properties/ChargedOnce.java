package dev.chargeonce.properties;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** At most one charge and one payment row; exactly one if the order is paid; no authorization left open. */
final class ChargedOnce extends MoneyProperty {

    @Override
    public String name() {
        return "charged-once";
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        List<Problem> problems = new ArrayList<>();
        List<Amount> charges = story.charges();
        List<Amount> rows = story.paymentRows();
        if (charges.size() > 1) {
            problems.add(new Problem(
                    Kind.CHARGED_AGAIN, "was charged " + times(charges.size()) + " (" + story.show(charges) + ")"));
        }
        if (rows.size() > 1) {
            problems.add(new Problem(
                    Kind.EXTRA_PAYMENT_ROWS, "has " + rows.size() + " payment rows (" + story.show(rows) + ")"));
        }
        if (story.restsAs(Standing.PAID) && charges.isEmpty()) {
            problems.add(new Problem(Kind.NEVER_CHARGED, "is paid but was never charged"));
        }
        if (story.restsAs(Standing.PAID) && facts.paymentRows() && rows.isEmpty()) {
            problems.add(new Problem(Kind.NO_PAYMENT_ROW, "is paid but has no payment row"));
        }
        if (story.isAtRest() && (story.standing().isComplete() || story.standing() == Standing.NONE)) {
            openAuthorizations(story)
                    .forEach(open -> problems.add(new Problem(
                            Kind.AUTHORIZATION_LEFT_OPEN, "left an authorization of " + story.show(open) + " open")));
        }
        problems.addAll(failingNearMisses(story, facts, kind -> kind != Money.Kind.REFUND));
        return problems;
    }

    private static Stream<Money> openAuthorizations(Story story) {
        List<Money> closings = story.moved(Money.Kind.CAPTURE, Money.Kind.VOID);
        return story.moved(Money.Kind.AUTHORIZATION).stream()
                .filter(authorization -> closings.stream()
                        .noneMatch(closing -> authorization.id().equals(closing.parentId())));
    }
}
