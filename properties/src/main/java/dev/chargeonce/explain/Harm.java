package dev.chargeonce.explain;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Money;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.soak.SoakJudge;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What happened to the customer of one order.
 *
 * @param wrongMoney how much is in the wrong hands; missing if none is
 */
record Harm(String sentence, Optional<Money> wrongMoney) {
    static Harm of(Evidence order) {
        Story story = order.story;
        Amount charged = Amount.sum(story.charges());
        Amount refunded = Amount.sum(story.refunds());
        Amount promised = Amount.sum(story.refundsPromised());
        Amount kept = charged.minus(refunded);
        if (order.shows(Kind.CHARGED_AGAIN) && story.charges().size() > 1) {
            String times = Words.times(story.charges().size());
            return about(
                    story,
                    charged.minus(story.charges().get(0)),
                    "The customer was charged " + times + " for one order, which is %s too much.");
        }
        if (order.shows(Kind.REFUNDED_AGAIN, Kind.PART_REFUNDED_AGAIN, Kind.WRONG_REFUND, Kind.REFUNDED_UNASKED)) {
            Amount due = promised.isZero() && story.standing() == Standing.UNDONE ? charged : promised;
            return refunded.compareTo(due) > 0
                    ? about(story, refunded.minus(due), "The customer was refunded %s too much.")
                    : about(story, due.minus(refunded), "The customer was refunded %s too little.");
        }
        if (order.shows(Kind.PROMISED_TOO_MUCH) || (order.shows(Kind.REFUND_MISSING) && promised.isPositive())) {
            return about(
                    story, promised.minus(refunded), "The customer was promised a refund, and never got %s of it.");
        }
        if (order.shows(Kind.MONEY_KEPT, Kind.REFUND_MISSING) && kept.isPositive()) {
            return about(
                    story, kept, "The customer paid %s for an order that did not go through, and never got it back.");
        }
        if (order.shows(Kind.PAID_WITHOUT_MONEY, Kind.NEVER_CHARGED)
                && story.price().isPresent()) {
            return about(story, story.price().get(), "The order counts as paid, but the gateway does not hold its %s.");
        }
        return new Harm(withoutLoss(order, kept), Optional.empty());
    }

    private static Harm about(Story story, Amount amount, String sentence) {
        Money money = Money.of(story, amount);
        return new Harm(sentence.replace("%s", money.toString()), Optional.of(money));
    }

    private static String withoutLoss(Evidence order, Amount kept) {
        if (order.shows(Kind.ORDER_STUCK)) {
            return "The customer's order never came to an end"
                    + (kept.isPositive() ? ", though they have paid " + Money.of(order.story, kept) + "." : ".");
        }
        if (order.shows(Kind.EVENT_LOST)) {
            return "An event of the customer's order was committed, and never reached the other services.";
        }
        return asSentence(order.violations.get(0));
    }

    static String asSentence(Violation violation) {
        String claim = (violation.symptom().kind() == Kind.QUERY_RETURNED_ROWS
                        ? "the invariant '" + violation.property() + "' is broken: "
                        : "")
                + violation.claim();
        return claim.substring(0, 1).toUpperCase(Locale.ROOT) + claim.substring(1) + ".";
    }

    /** Reads as "In all, 4 orders went wrong in this way, and 32,840 KRW is in the wrong hands." */
    static String inAll(List<Evidence> orders) {
        List<Money> wrong =
                orders.stream().flatMap(order -> of(order).wrongMoney.stream()).toList();
        List<Money> prices = orders.stream()
                .flatMap(order -> order.story.price().stream().map(price -> Money.of(order.story, price)))
                .toList();
        // A soak keeps only so many violations of a kind.
        boolean mayBeMore = orders.size() >= SoakJudge.MOST_KEYS_FOR_EACH_SYMPTOM
                && !orders.get(0).history.all(Event.Soaking.class).isEmpty();
        String count = (mayBeMore ? "At least " : "In all, ")
                + (orders.size() == 1 ? "1 order" : orders.size() + " orders") + " went wrong in this way";
        if (!wrong.isEmpty()) {
            return count + ", and " + Money.total(wrong) + " is in the wrong hands.";
        }
        return count + (prices.size() == orders.size() ? ", worth " + Money.total(prices) + "." : ".");
    }
}
