package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.time.Duration;
import java.util.Optional;

/**
 * What a flow has the customer do on a payment page.
 *
 * @param payment what the service gave the browser
 * @param byTransfer whether the money follows later, and not from a card
 * @param declinedCard whether the card is one that every charge fails on
 * @param amount as the browser would tell the provider
 * @param after when it happens, or when a page that is left expires
 */
record Visit(
        CustomerAction action,
        String payment,
        boolean byTransfer,
        boolean declinedCard,
        Optional<Amount> amount,
        Optional<Duration> after,
        Call call) {

    /** Of the providers whose page the browser opens, all are Korean. */
    static final String USUAL_CURRENCY = "KRW";

    private static final Duration LONGEST_DELAY = Duration.ofDays(366);

    static Visit read(CustomerAction action, Call call, AmountUnit unit) {
        var after = call.optional("afterMs").map(given -> Duration.ofMillis(call.whole("afterMs")));
        if (after.filter(delay -> delay.compareTo(LONGEST_DELAY) > 0).isPresent()) {
            throw new IllegalArgumentException("afterMs must be at most a year");
        }
        return new Visit(
                action,
                call.required("payment"),
                chooses(call, "method", "card", "transfer"),
                hasDeclinedCard(call),
                amountIn(call, unit),
                after,
                call.later());
    }

    static boolean hasDeclinedCard(Call call) {
        return chooses(call, "card", "ok", "declined");
    }

    static Optional<Amount> amountIn(Call call, AmountUnit unit) {
        return call.optional("minorAmount")
                .map(given -> call.amount("minorAmount", AmountUnit.MINOR, currencyOf(call)))
                .or(() -> call.optional("amount").map(given -> call.amount("amount", unit, currencyOf(call))));
    }

    static String currencyOf(Call call) {
        return requireNonNullElse(call.currency(), USUAL_CURRENCY);
    }

    private static boolean chooses(Call call, String name, String usual, String other) {
        var choice = call.optional(name).orElse(usual);
        if (!choice.equals(usual) && !choice.equals(other)) {
            throw new IllegalArgumentException(name + " must be " + usual + " or " + other + ", not " + choice);
        }
        return choice.equals(other);
    }

    /** Whether the provider sees the attempt fail while the customer is still on its page. */
    boolean fails() {
        return action == CustomerAction.FAIL || (action == CustomerAction.PAY && declinedCard && !byTransfer);
    }

    /** Whether the customer means to open a payment page, and not to finish what an earlier one began. */
    boolean opensAPage() {
        return action == CustomerAction.PAY || action == CustomerAction.FAIL || action == CustomerAction.LEAVE;
    }

    Amount requiredAmount() {
        return amount.orElseThrow(() -> new IllegalArgumentException("To open the payment window takes an amount"));
    }
}
