package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a card does, going by the name that it has among Stripe's test cards. Any other card simply works. */
record StripeCard(String name) {
    static final StripeCard WORKING = new StripeCard("pm_card_visa");
    /** It can be saved, and every charge on it is declined. */
    static final StripeCard FAILING = new StripeCard("pm_card_chargeCustomerFail");

    private static final Pattern DECLINED = Pattern.compile("(?:pm_card|tok)_(?:[a-z]+_)?chargeDeclined(\\w*)");
    private static final Set<String> CODES_OF_THEIR_OWN = Set.of("expired_card", "incorrect_cvc", "processing_error");
    private static final Map<String, String> BY_NUMBER = Map.of(
            "4000000000000002", "chargeDeclined",
            "4000000000009995", "chargeDeclinedInsufficientFunds",
            "4000000000000069", "chargeDeclinedExpiredCard",
            "4000000000000341", "chargeCustomerFail",
            "4000002760003184", "authenticationRequired",
            "4000000000007726", "pendingRefund",
            "4000000000005126", "refundFail");
    private static final Duration REFUND_DELAY = Duration.ofSeconds(1);

    static StripeCard withNumber(String number) {
        return new StripeCard("pm_card_" + BY_NUMBER.getOrDefault(number.replace(" ", ""), "visa"));
    }

    /** The error that a charge on it gets. */
    Optional<ObjectNode> decline() {
        return is("chargeCustomerFail") ? Optional.of(decline("generic_decline")) : declineOnSaving();
    }

    Optional<ObjectNode> declineOnSaving() {
        var declined = DECLINED.matcher(name);
        if (!declined.matches()) {
            return Optional.empty();
        }
        var reason = declined.group(1).replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
        return Optional.of(decline(reason.isEmpty() ? "generic_decline" : reason));
    }

    static ObjectNode decline(String reason) {
        boolean ownCode = CODES_OF_THEIR_OWN.contains(reason) || reason.equals("authentication_required");
        return StripeErrors.problem("card_error", ownCode ? reason : "card_declined", "Your card was declined.")
                .put("decline_code", reason);
    }

    boolean needsAuthentication() {
        return is("authenticationRequired") || is("threeDSecure2Required") || is("threeDSecureRequired");
    }

    /** This one is not Stripe's. */
    boolean failsCapture() {
        return is("captureFails");
    }

    /** Its refunds say that they have succeeded, until they fail. */
    boolean failsRefunds() {
        return is("refundFail");
    }

    Optional<Refund.Ending> refundEnding() {
        return failsRefunds() || is("pendingRefund")
                ? Optional.of(new Refund.Ending(REFUND_DELAY, failsRefunds()))
                : Optional.empty();
    }

    /** A test card's name stands for a new card each time that it is saved. */
    boolean isTestName() {
        return name.startsWith("pm_card_") || name.startsWith("tok_");
    }

    private boolean is(String behaviour) {
        return name.equals("pm_card_" + behaviour) || name.equals("tok_" + behaviour);
    }

    static ObjectNode details() {
        return Json.object()
                .put("brand", "visa")
                .put("country", "US")
                .put("exp_month", 12)
                .put("exp_year", 2099)
                .put("funding", "credit")
                .put("last4", "4242");
    }

    static ObjectNode billingDetails() {
        var details = Json.withNulls(Json.object(), "email name phone tax_id");
        return details.set("address", Json.withNulls(Json.object(), "city country line1 line2 postal_code state"));
    }
}
