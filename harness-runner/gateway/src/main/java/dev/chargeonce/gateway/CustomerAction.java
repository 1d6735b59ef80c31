package dev.chargeonce.gateway;

import java.util.Locale;

/** What a flow can do as the customer, in any dialect: a POST of JSON to {@link #path()}. */
public enum CustomerAction {
    /** Completes the payment page. */
    PAY,
    /** Tries, and the card is declined, or the authentication or the transfer fails. */
    FAIL,
    /** Opens the page and never finishes. */
    LEAVE,
    /** Passes the challenge of a payment that requires action. */
    AUTHENTICATE,
    /** Transfers the money that a payment waits for. */
    DEPOSIT,
    /** Leaves a card to be charged later: a setup intent or a billing key. */
    SAVE_CARD;

    /** The name that {@link Gateway#operation} gives each of these calls. */
    public static final String OPERATION = "customer";

    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String path() {
        return "/_customer/" + word();
    }
}
