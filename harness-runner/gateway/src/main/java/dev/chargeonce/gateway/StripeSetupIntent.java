package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Saves a card to be charged later. It moves no money. */
final class StripeSetupIntent extends StripeObject implements ProviderDialect.Page {
    private static final String NULLS = """
            allowed_payment_method_types application automatic_payment_methods cancellation_reason
            excluded_payment_method_types last_setup_error latest_attempt mandate next_action on_behalf_of
            payment_method_configuration_details payment_method_options single_use_mandate""";

    private final StripeAccount account;
    private final String requestText;
    private @Nullable String returnUrl;

    StripeSetupIntent(StripeAccount account, Call settings, String requestText) {
        super("setup_intent", Tokens.next("seti"), account.provider.now());
        this.account = account;
        this.requestText = requestText;
        fields.put("usage", settings.optional("usage").orElse("off_session"))
                .put("client_secret", id() + "_secret_test");
        takeMethodTypes(settings);
        take(settings);
        fields.put("status", text("payment_method") == null ? "requires_payment_method" : "requires_confirmation");
    }

    static Reply create(StripeAccount account, Call call) {
        var intent = account.setupIntents.add(new StripeSetupIntent(account, call, call.text()));
        intent.send("created", call);
        return call.isTrue("confirm") ? intent.confirm(call) : intent.reply();
    }

    private void take(Call call) {
        update(call, "customer", "description", "payment_method");
        call.optional("return_url").ifPresent(url -> returnUrl = url);
    }

    Reply confirm(Call call) {
        if (hasEnded()) {
            return StripeErrors.unexpectedState(this, "confirmed");
        }
        take(call);
        var card = account.paymentMethods.card(text("payment_method"));
        var decline = card.declineOnSaving();
        if (decline.isPresent()) {
            fail(decline.get(), call);
            return StripeErrors.declined(decline.get(), this);
        }
        if (card.needsAuthentication()) {
            fields.put("status", "requires_action");
            send("requires_action", call);
        } else {
            succeed(StripeCard.WORKING, call);
        }
        return reply();
    }

    Reply cancel(Call call) {
        if (hasEnded()) {
            return StripeErrors.unexpectedState(this, "canceled");
        }
        fields.put("status", "canceled").put("cancellation_reason", call.orNull("cancellation_reason"));
        send("canceled", call);
        return reply();
    }

    /** @param entered the card to save, if the intent has none yet */
    private void succeed(StripeCard entered, Call cause) {
        var method = Optional.ofNullable(text("payment_method")).orElseGet(() -> account.paymentMethods.enter(entered));
        fields.put("payment_method", account.paymentMethods.save(method, text("customer"), cause))
                .put("status", "succeeded")
                .remove("last_setup_error");
        send("succeeded", cause);
    }

    private void fail(ObjectNode problem, Call cause) {
        fields.put("status", "requires_payment_method")
                .putNull("payment_method")
                .set("last_setup_error", problem);
        send("setup_failed", cause);
    }

    @Override
    public Landing act(Visit visit) {
        var status = attempt(visit);
        var landing = new Landing(status, id());
        boolean saved = status == Landing.Status.SAVED;
        if (saved) {
            landing.telling("payment_method", requireNonNull(text("payment_method")));
        } else if (status != Landing.Status.FAILED) {
            return landing;
        }
        return landing.at(returnUrl != null ? returnUrl : visit.call().orNull(saved ? "successUrl" : "failUrl"))
                .with("setup_intent", id())
                .with("setup_intent_client_secret", requireNonNull(text("client_secret")))
                .with("redirect_status", saved ? "succeeded" : "failed");
    }

    Landing.Status attempt(Visit visit) {
        if (visit.action() == CustomerAction.LEAVE) {
            return Landing.Status.LEFT;
        }
        if (visit.action() == CustomerAction.FAIL && !hasEnded()) {
            fail(StripeCard.decline("generic_decline"), visit.call());
            return Landing.Status.FAILED;
        }
        if (visit.action() == CustomerAction.FAIL || visit.action() == CustomerAction.DEPOSIT) {
            return Landing.Status.CLOSED;
        }
        if (!hasEnded()) {
            succeed(visit.declinedCard() ? StripeCard.FAILING : StripeCard.WORKING, visit.call());
        }
        return "succeeded".equals(text("status")) ? Landing.Status.SAVED : Landing.Status.CLOSED;
    }

    private boolean hasEnded() {
        return "succeeded".equals(text("status")) || "canceled".equals(text("status"));
    }

    private void send(String change, Call cause) {
        account.events.send("setup_intent." + change, this, requestText, cause);
    }

    @Override
    ObjectNode complete(ObjectNode stored) {
        if ("requires_action".equals(text("status"))) {
            stored.putObject("next_action").put("type", "use_stripe_sdk").putObject("use_stripe_sdk");
        }
        return Json.withNulls(stored, NULLS);
    }
}
