package dev.chargeonce.properties;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Standing;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * How much of one order's charge may have gone back in the end. An accepted request was done, a refused one was not, and
 * one with no definite answer may have been.
 *
 * @param accepted the partial refunds, one for each key
 * @param unanswered those that got no definite answer
 */
record MoneyModel(Amount charge, List<Amount> accepted, List<Amount> unanswered, Optional<Cancel> cancel) {

    /**
     * A cancel that was not refused.
     *
     * @param due what it gives back, as far as that much is left
     * @param mayGiveAll it may have come before the payment, or something else may have undone the order
     */
    record Cancel(Amount due, boolean mayGiveAll) {}

    /** Empty if the system accepted more than the charge covers. */
    SortedSet<Amount> totalsIfItEnds(Standing standing) {
        SortedSet<Amount> totals = new TreeSet<>();
        for (Amount parts : sumsOfParts()) {
            if (standing == Standing.PAID) {
                totals.add(parts);
                continue;
            }
            cancel.ifPresent(taken -> totals.add(Collections.min(List.of(charge, parts.plus(taken.due)))));
            if (cancel.map(Cancel::mayGiveAll).orElse(true)) {
                totals.add(charge);
            }
        }
        return totals;
    }

    private Set<Amount> sumsOfParts() {
        Set<Amount> sums = new TreeSet<>(Set.of(Amount.sum(accepted)));
        for (Amount part : unanswered) {
            sums.addAll(sums.stream().map(part::plus).toList());
        }
        sums.removeIf(sum -> sum.compareTo(charge) > 0);
        return sums;
    }
}
