package dev.chargeonce.soak;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Revisited;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.properties.Violation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What happened, in one interval, to keys that had come to rest in an earlier one. Nothing may. */
final class LateDuplicates {
    private final List<Event> ofOldKeys;
    private final List<Money> strayMoney;

    LateDuplicates(Interval interval) {
        this.ofOldKeys = interval.ofOldKeys();
        this.strayMoney = new ArrayList<>(interval.history().moneyWithoutKey());
    }

    /** Tells the violations of each old key, with the history that has its story. */
    void find(Archive archive, BiConsumer<History, Violation> found) {
        List<Violation> changes = ofOldKeys.stream()
                .filter(Revisited.class::isInstance)
                .flatMap(event -> changesTo((Revisited) event))
                .toList();
        if (changes.isEmpty() && strayMoney.isEmpty()) {
            return;
        }
        archive.forEachInterval(old -> {
            Set<Key> keys = old.stories().stream().map(Story::key).collect(toSet());
            List.copyOf(strayMoney)
                    .forEach(money -> old.ownerOf(money).ifPresent(story -> {
                        strayMoney.remove(money);
                        story.add(money);
                        if (money.stoppedBy() == null || old.checkableFacts().nearMissFails()) {
                            found.accept(old, movedAgain(story, money));
                        }
                    }));
            changes.stream().filter(change -> keys.contains(change.key())).forEach(change -> found.accept(old, change));
        });
    }

    /** After {@link #find}: the entries that belong to no key of any interval. */
    List<Money> strayMoney() {
        return strayMoney;
    }

    private static Violation movedAgain(Story story, Money money) {
        Key key = story.key();
        String property = money.effect() != null
                ? "effect-once"
                : money.kind() == Money.Kind.REFUND ? "refunded-once" : "charged-once";
        return new Violation(
                new Symptom(property, Symptom.Kind.LATE_MONEY, Labels.of(money.kind())),
                key,
                "order " + key + " had a " + Labels.of(money.kind()) + " of " + story.show(money)
                        + " long after it had come to rest",
                money.atMs());
    }

    private Stream<Violation> changesTo(Revisited visit) {
        Observed before = visit.before();
        Map<String, String> claims = new LinkedHashMap<>();
        for (Event event : ofOldKeys) {
            if (event instanceof Observed now && now.key().equals(visit.key())) {
                if (!now.orders().equals(before.orders())
                        || !now.payments().equals(before.payments())
                        || !now.refunds().equals(before.refunds())) {
                    claims.put("books-agree", "changed in the system's books");
                }
                if (!now.effects().equals(before.effects())) {
                    claims.put("effect-once", "had an effect applied or undone");
                }
            } else if (event instanceof Answered answer
                    && answer.key().equals(visit.key())
                    && answer.orderId() != null
                    && visit.orderId() != null
                    && !answer.orderId().equals(visit.orderId())) {
                claims.put("same-answer", "became a second order when it was sent again");
            }
        }
        return claims.entrySet().stream()
                .map(claim -> new Violation(
                        new Symptom(claim.getKey(), Symptom.Kind.LATE_CHANGE),
                        visit.key(),
                        "order " + visit.key() + " " + claim.getValue() + " long after it had come to rest",
                        visit.atMs()));
    }
}
