package dev.chargeonce.gateway;

import java.time.Duration;

/**
 * An answer that is neither yes nor no. The wire asks for one by adding {@link #HEADER} to a single call, so the calls
 * of other orders are answered as ever.
 */
public enum OddAnswer {
    /** The payment is {@code processing}. The money moves after the delay. */
    PROCESSING_THEN_SUCCEEDS,
    /** The payment is {@code processing}, and fails after the delay. No money ever moves. */
    PROCESSING_THEN_FAILS,
    /** The customer must authenticate. Unless they have by the end of the delay, the payment fails. */
    REQUIRES_ACTION,
    /** The refund is pending, and succeeds after the delay. */
    REFUND_PENDING,
    /** The refund is accepted as pending, and fails after the delay. No money is given back. */
    REFUND_FAILS,
    /** The call takes effect, but it and each repeat under its key get a 500. */
    STORED_500_DONE,
    /** The call has no effect, and it and each repeat under its key get a 500. */
    STORED_500_NOT_DONE,
    /** The call's key is forgotten first, as it is anyway after {@link Gateway#keyLifetime()}. */
    KEY_EXPIRED,
    /** Until the delay is over, a search does not show what this call did. */
    SEARCH_LAGS,
    /** The call takes effect, and its 2xx has only the first half of its JSON. A repeat gets all of it. */
    BODY_CUT_SHORT;

    /** Several answers for one call are joined with commas. */
    public static final String HEADER = "Chargeonce-Odd-Answer";

    /**
     * The value of {@link #HEADER} that asks for this answer.
     *
     * @param tag comes back in {@link GatewayListener#oddAnswerGiven}; it has no space or comma
     */
    public String headerValue(Duration delay, String tag) {
        if (delay.isNegative() || !tag.matches("[!-~&&[^,]]+")) {
            throw new IllegalArgumentException("Bad delay or tag for an odd answer: " + delay + ", '" + tag + "'");
        }
        return name() + " " + delay.toMillis() + " " + tag;
    }
}
