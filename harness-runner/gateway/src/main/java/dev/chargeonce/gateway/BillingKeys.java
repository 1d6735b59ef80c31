package dev.chargeonce.gateway;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cards that customers have left with a Korean provider, to be charged without them. */
final class BillingKeys {
    /** @param customer null if it is not known */
    record Card(
            String key,
            @Nullable String customer,
            boolean declined,
            Instant issuedAt,
            @Nullable Instant deletedAt) {}

    private final Provider provider;
    private final Recent<Card> byKey = new Recent<>();
    private final Recent<Card> lastEntered = new Recent<>();

    BillingKeys(Provider provider) {
        this.provider = provider;
    }

    Card issue(String prefix, @Nullable String customer, boolean declined) {
        var card = new Card(Tokens.next(prefix), customer, declined, provider.now(), null);
        byKey.put(card.key(), card);
        return card;
    }

    /** The card that this visit has entered already, if it is a repeat. */
    Optional<Card> enteredBy(Visit visit) {
        return lastEntered
                .find(visit.call().text())
                .map(card -> get(card.key()))
                .filter(card -> card.deletedAt() == null);
    }

    Card enter(String prefix, Visit visit) {
        var card = issue(prefix, visit.payment(), visit.declinedCard());
        lastEntered.put(visit.call().text(), card);
        return card;
    }

    /** A system's own data may have keys from before the run, so one that the gateway has not seen simply works. */
    Card get(String key) {
        return byKey.find(key).orElseGet(() -> new Card(key, null, false, provider.now(), null));
    }

    void delete(String key) {
        var card = get(key);
        byKey.put(key, new Card(key, card.customer(), card.declined(), card.issuedAt(), provider.now()));
    }
}
