package dev.chargeonce.properties;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.InWorkload;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Promises;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedSet;

/**
 * What only a workload can break: an order's refunds add up to what its requests leave, and a set-up with room for one
 * order is not sold twice. The other properties judge each refund and each order by itself.
 */
final class FitsModel extends KeyProperty {
    @Override
    public String name() {
        return "fits-model";
    }

    @Override
    public boolean concerns(History history) {
        return !history.all(InWorkload.class).isEmpty();
    }

    @Override
    public Verdict check(History history) {
        List<Violation> violations = new ArrayList<>();
        if (super.check(history) instanceof Verdict.Violated violated) {
            violations.addAll(violated.violations());
        }
        int checked = (int) history.stories().stream()
                .filter(story -> hasSumToCheck(story, history.checkableFacts()))
                .count();
        for (List<Story> rivals : rivalsIn(history)) {
            checked += (int) rivals.stream()
                    .filter(story -> !hasSumToCheck(story, history.checkableFacts()))
                    .count();
            // To take all the money back may be to put the stock back.
            List<Story> buyers = rivals.stream()
                    .filter(story -> story.restsAs(Standing.PAID) && !isRefundedInFull(story))
                    .toList();
            buyers.stream()
                    .skip(1)
                    .forEach(story -> violations.add(violation(
                            story,
                            new Problem(
                                    Kind.OVERSOLD,
                                    "is paid, and so is " + buyers.get(0).key()
                                            + ", though their set-up had room for only one"))));
        }
        return checked == 0
                ? new Verdict.NotChecked("no workload had a partial refund, or orders that compete for a scarce set-up")
                : Verdict.of(violations, checked, "keys");
    }

    private static boolean isRefundedInFull(Story story) {
        return !story.refunds().isEmpty() && Amount.sum(story.refunds()).compareTo(Amount.sum(story.charges())) >= 0;
    }

    private static Collection<List<Story>> rivalsIn(History history) {
        return history.all(InWorkload.class).stream()
                .filter(order -> order.scarceSetUpOf() != null)
                .collect(groupingBy(order -> requireNonNull(order.scarceSetUpOf()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(orders -> orders.size() > 1)
                .map(orders ->
                        orders.stream().map(order -> history.story(order.key())).toList())
                .toList();
    }

    /** In a flow that is sent as written, a refund may be what undoes the order. */
    private static boolean hasSumToCheck(Story story, CheckableFacts facts) {
        return story.last(InWorkload.class).filter(order -> !order.asWritten()).isPresent()
                && facts.showsRefunds()
                && story.isAtRest()
                && story.standing().isComplete()
                && story.charges().size() == 1
                && story.promises().anyPartWasSent();
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        if (!hasSumToCheck(story, facts)) {
            return List.of();
        }
        Promises promises = story.promises();
        var model = new MoneyModel(
                story.charges().get(0),
                promises.partsAccepted(),
                promises.partsUnanswered(),
                promises.dueForCancel()
                        .map(due -> new MoneyModel.Cancel(
                                due, promises.cancelMayHaveComeFirst() || !promises.cancelWasAccepted())));
        SortedSet<Amount> allowed = model.totalsIfItEnds(story.standing());
        // More promised than charged is for refunded-once to say.
        if (allowed.isEmpty() || allowed.contains(Amount.sum(story.refunds()))) {
            return List.of();
        }
        return List.of(new Problem(
                Kind.REFUNDS_DO_NOT_ADD_UP,
                story.standing().label(),
                "is " + story.standing().label() + " and got back " + story.show(story.refunds()) + " of "
                        + story.show(model.charge()) + ", where its requests come to "
                        + allowed.stream().map(story::show).collect(joining(" or "))));
    }
}
