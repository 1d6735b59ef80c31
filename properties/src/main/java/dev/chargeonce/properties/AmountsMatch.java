package dev.chargeonce.properties;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The charge is the order's amount, each refund is the amount due, and refunds never exceed the charge. All are in the order's currency. */
final class AmountsMatch extends MoneyProperty {

    @Override
    public String name() {
        return "amounts-match";
    }

    @Override
    public Optional<String> lacks(CheckableFacts facts) {
        return facts.lacks().contains(CheckableFacts.Lack.AMOUNTS_AT_GATEWAY)
                ? Optional.of("amount in a route that charges")
                : super.lacks(facts);
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        List<Problem> problems = new ArrayList<>();
        List<String> currencies = story.currencies();
        String wanted = story.opened().currency();
        if (wanted == null && currencies.size() > 1) {
            problems.add(new Problem(Kind.WRONG_CURRENCY, "moved money in " + String.join(" and in ", currencies)));
        }
        currencies.stream()
                .filter(currency -> wanted != null && !currency.equals(wanted))
                .forEach(currency -> problems.add(
                        new Problem(Kind.WRONG_CURRENCY, "is in " + wanted + " but moved money in " + currency)));
        Amount ordered = story.price()
                .or(() -> story.charges().stream().findFirst())
                .orElse(story.opened().amount());
        for (Amount charge : story.charges()) {
            if (!charge.equals(ordered)) {
                problems.add(new Problem(
                        Kind.WRONG_CHARGE,
                        "costs " + story.show(ordered) + " but was charged " + story.show(charge)
                                + slipOf(charge, ordered)));
            }
        }
        // Unless the system promised the refund that was asked for, it may have undone the order in full instead.
        Set<Amount> due = new LinkedHashSet<>(story.refundsAsked());
        if (story.refundsPromised().isEmpty() || story.promises().cancelMayHaveComeFirst()) {
            due.add(ordered);
        }
        for (Amount refund : story.refunds()) {
            if (!due.contains(refund)) {
                problems.add(new Problem(
                        Kind.WRONG_REFUND,
                        "was refunded " + story.show(refund) + " where "
                                + story.show(due.iterator().next()) + " was due"));
            }
        }
        if (Amount.sum(story.refunds()).compareTo(Amount.sum(story.charges())) > 0) {
            problems.add(new Problem(
                    Kind.REFUNDED_MORE_THAN_CHARGED,
                    "was refunded " + story.show(story.refunds()) + " after a charge of "
                            + story.show(story.charges())));
        }
        // All may agree on such an amount, and a provider would still round it or refuse it.
        Stream.concat(story.charges().stream(), story.refunds().stream())
                .filter(amount -> !amount.isWhole())
                .findFirst()
                .ifPresent(amount -> problems.add(new Problem(
                        Kind.FINER_THAN_MINOR_UNIT,
                        "moved " + story.show(amount) + ", which is finer than the currency's minor unit")));
        return problems;
    }

    /** Points out a misplaced decimal point, which comes of mixing up units. */
    private static String slipOf(Amount charge, Amount price) {
        for (int places = 2; places <= 3; places++) {
            Amount factor = new Amount(BigDecimal.TEN.pow(places));
            if (charge.equals(new Amount(price.units().movePointRight(places)))) {
                return ", " + factor + " times as much";
            }
            if (price.equals(new Amount(charge.units().movePointRight(places)))) {
                return ", " + factor + " times less";
            }
        }
        return "";
    }
}
