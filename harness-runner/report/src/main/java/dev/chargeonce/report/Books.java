package dev.chargeonce.report;

import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.List;

/** What the gateway's ledger and the system's own tables say of one order. */
record Books(List<Entry> ledger, List<Entry> own) {
    record Entry(String what, String amount, String detail, String key) {}

    static Books of(Story story) {
        List<Entry> own = new ArrayList<>();
        story.last(Observed.class).ifPresent(observed -> {
            observed.orders().forEach(order -> own.add(new Entry("order", "", order.status(), "")));
            observed.payments().forEach(amount -> own.add(new Entry("payment", story.show(amount), "", "")));
            observed.refunds().forEach(amount -> own.add(new Entry("refund", story.show(amount), "", "")));
            observed.effects()
                    .forEach((name, count) ->
                            own.add(new Entry(name, "", "done " + count.done() + ", undone " + count.undone(), "")));
        });
        return new Books(
                story.all(Money.class).stream()
                        .map(money -> new Entry(
                                Labels.of(money.kind()),
                                money.amount().isZero() ? "" : story.show(money),
                                Timeline.outcome(money),
                                keyOf(money, story)))
                        .toList(),
                own);
    }

    /** The idempotency key that the gateway got, and whether an earlier entry of that kind had it too. */
    static String keyOf(Money entry, Story story) {
        String key = entry.gatewayKey();
        if (key == null) {
            // A customer who pays on the gateway's own page has no key to send.
            boolean called = story.all(Step.class).stream().anyMatch(step -> Timeline.mayHaveMade(step, entry));
            return called ? "no idempotency key" : "";
        }
        List<Money> earlier = story.all(Money.class).stream()
                .takeWhile(other -> !other.equals(entry))
                .filter(other -> other.kind() == entry.kind())
                .toList();
        boolean same = earlier.stream().anyMatch(other -> key.equals(other.gatewayKey()));
        return (earlier.isEmpty() ? "" : same ? "the same " : "a different ") + "idempotency key " + key;
    }
}
