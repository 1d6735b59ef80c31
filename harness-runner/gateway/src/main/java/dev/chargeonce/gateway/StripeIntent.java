package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.gateway.Payment.State;
import dev.chargeonce.history.Amount;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The states of one payment intent, and the events of each change. {@link StripeIntents} decides which come about. */
final class StripeIntent extends StripeObject implements Payment.Watcher {
    /** What an intent that has taken no money waits for. */
    enum Wait {
        NOTHING,
        CUSTOMER,
        BANK
    }

    private static final String NULLS = """
            allowed_payment_method_types application application_fee_amount automatic_payment_methods canceled_at
            cancellation_reason customer_account excluded_payment_method_types last_payment_error managed_payments
            next_action on_behalf_of payment_method_configuration_details payment_method_options payment_record
            processing review shipping source statement_descriptor statement_descriptor_suffix""";

    private final StripeAccount account;
    private final Payment payment;
    private Wait wait = Wait.NOTHING;
    private @Nullable StripeCharge charge;
    private Timers.@Nullable Timer decision;
    private @Nullable StripeSession session;
    private @Nullable String returnUrl;

    StripeIntent(StripeAccount account, Payment payment, Call settings) {
        super("payment_intent", payment.id(), account.provider.now());
        this.account = account;
        this.payment = payment;
        fields.put("currency", currency().toLowerCase(Locale.ROOT))
                .put("capture_method", "automatic")
                .put(
                        "confirmation_method",
                        settings.optional("confirmation_method").orElse("automatic"));
        takeMethodTypes(settings);
        take(settings);
        payment.watch(this);
    }

    /** Shows a payment that a declared route has made. */
    static StripeIntent adopt(StripeAccount account, Payment payment) {
        var intent = new StripeIntent(account, payment, Call.NONE);
        var charge = intent.attempt();
        charge.succeed();
        payment.refunds().forEach(refund -> account.refunds.add(new StripeRefund(refund, charge)));
        return intent;
    }

    void take(Call call) {
        update(
                call,
                "customer",
                "description",
                "payment_method",
                "receipt_email",
                "setup_future_usage",
                "transfer_group");
        call.optional("capture_method").ifPresent(method -> fields.put("capture_method", method));
        call.optional("return_url").ifPresent(url -> returnUrl = url);
        if (call.optional("payment_method").isPresent()) {
            fields.remove("last_payment_error");
        }
    }

    void belongTo(StripeSession owner) {
        session = owner;
    }

    /** Charges or authorizes. False, and a near miss, if the intent has been confirmed before. */
    boolean succeed(Call cause) {
        return payment.confirm(kind(), cause);
    }

    /** The intent goes back to needing a payment method. */
    void fail(ObjectNode problem, Call cause) {
        payment.decline(kind(), cause);
        // A challenge that fails never reaches the card's bank.
        if (wait != Wait.CUSTOMER) {
            var failed = attempt();
            failed.fail(problem);
            problem.put("charge", failed.id());
            send("charge.failed", failed, cause);
        }
        stopWaiting();
        fields.set("last_payment_error", problem);
        send("payment_intent.payment_failed", this, cause);
        session().ifPresent(owner -> owner.paymentEnded(false, cause));
    }

    void waitFor(Wait what, Call cause) {
        stopWaiting();
        wait = what;
        payment.note(cause);
        fields.remove("last_payment_error");
        if (what == Wait.BANK) {
            send("charge.pending", attempt(), cause);
        }
        send(what == Wait.BANK ? "payment_intent.processing" : "payment_intent.requires_action", this, cause);
    }

    /** Ends the wait, unless something else has by then. */
    void decideAfter(Duration delay, Runnable outcome) {
        decision = account.provider.timers().outcome(delay, outcome);
    }

    private void stopWaiting() {
        wait = Wait.NOTHING;
        Timers.cancel(decision);
        decision = null;
    }

    private StripeCharge attempt() {
        var current = charge;
        if (current == null || !current.isPending()) {
            current = account.charges.add(new StripeCharge(account, this, isHidden() ? id() : Tokens.next("ch")));
            account.provider.ledger().alias(current.id(), payment);
            charge = current;
        }
        return current;
    }

    @Override
    public void changed(Kind kind, Call cause) {
        stopWaiting();
        if (kind == Kind.VOID) {
            fields.put("canceled_at", account.provider.now().getEpochSecond())
                    .put("cancellation_reason", cause.orNull("cancellation_reason"));
            send("payment_intent.canceled", this, cause);
            return;
        }
        if (kind == Kind.CAPTURE) {
            send("charge.captured", requireNonNull(charge), cause);
        } else {
            fields.remove("last_payment_error");
            var method = text("payment_method");
            if (method != null && text("setup_future_usage") != null) {
                fields.put("payment_method", account.paymentMethods.save(method, text("customer"), cause));
            }
            var paid = attempt();
            paid.succeed();
            send("charge.succeeded", paid, cause);
        }
        send(
                kind == Kind.AUTHORIZATION ? "payment_intent.amount_capturable_updated" : "payment_intent.succeeded",
                this,
                cause);
        session().ifPresent(owner -> owner.paymentEnded(true, cause));
    }

    @Override
    public void refundAccepted(Refund refund, Call cause) {
        StripeRefunds.accepted(account, requireNonNull(charge), refund, cause);
    }

    @Override
    public void refundEnded(Refund refund, Call cause) {
        StripeRefunds.ended(account, payment, refund, cause);
    }

    void send(String type, StripeObject object, Call cause) {
        if (!isHidden() || object instanceof StripeCharge) {
            account.events.send(type, object, payment, cause);
        }
    }

    @Override
    ObjectNode complete(ObjectNode stored) {
        stored.put("status", status())
                .put("amount", written(payment.amount()))
                .put("amount_capturable", written(payment.state() == State.AUTHORIZED ? payment.amount() : Amount.ZERO))
                .put("amount_received", written(payment.charged()))
                .put("client_secret", clientSecret())
                .put("latest_charge", latestCharge().map(StripeCharge::id).orElse(null));
        if (wait == Wait.CUSTOMER && returnUrl == null) {
            stored.putObject("next_action").put("type", "use_stripe_sdk").putObject("use_stripe_sdk");
        } else if (wait == Wait.CUSTOMER) {
            stored.putObject("next_action")
                    .put("type", "redirect_to_url")
                    .putObject("redirect_to_url")
                    .put("return_url", returnUrl)
                    .put("url", "https://hooks.stripe.invalid/authenticate/" + id());
        }
        return Json.withNulls(stored, NULLS);
    }

    private String status() {
        return switch (payment.state()) {
            case AUTHORIZED -> "requires_capture";
            case CHARGED -> "succeeded";
            case CANCELLED -> "canceled";
            case OPEN ->
                switch (wait) {
                    case CUSTOMER -> "requires_action";
                    case BANK -> "processing";
                    case NOTHING ->
                        text("payment_method") == null || fields.has("last_payment_error")
                                ? "requires_payment_method"
                                : "requires_confirmation";
                };
        };
    }

    Kind kind() {
        return "manual".equals(text("capture_method")) ? Kind.AUTHORIZATION : Kind.CHARGE;
    }

    /** A charge made through /v1/charges has no intent that a client can see. */
    boolean isHidden() {
        return id().startsWith("ch_");
    }

    /** Whether it can still be changed and confirmed. */
    boolean isOpen() {
        return payment.state() == State.OPEN && wait != Wait.BANK;
    }

    Wait waitsFor() {
        return wait;
    }

    String clientSecret() {
        return id() + "_secret_test";
    }

    String currency() {
        return requireNonNullElse(payment.currency(), "USD");
    }

    BigDecimal written(Amount amount) {
        return StripeAmounts.write(amount, currency());
    }

    StripeCard card() {
        return account.paymentMethods.card(text("payment_method"));
    }

    Payment payment() {
        return payment;
    }

    Optional<StripeCharge> latestCharge() {
        return Optional.ofNullable(charge);
    }

    Optional<StripeSession> session() {
        return Optional.ofNullable(session);
    }

    Optional<String> returnUrl() {
        return Optional.ofNullable(returnUrl);
    }
}
