package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.gateway.Payment.State;
import dev.chargeonce.history.Amount;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Checkout Session: a page at Stripe on which the customer pays, or saves a card. */
final class StripeSession extends StripeObject implements ProviderDialect.Page {
    private static final Duration LONGEST_LIFE = Duration.ofHours(24);
    /** Stripe's 30 minutes, less a minute for the call's way here. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(29);

    private static final String NULLS = """
            adaptive_pricing after_expiration allow_promotion_codes allowed_payment_method_types amount_subtotal
            amount_total billing_address_collection client_secret collected_information consent consent_collection
            currency currency_conversion customer_account customer_details discounts integration_identifier invoice
            invoice_creation locale managed_payments origin_context payment_link payment_method_collection
            payment_method_configuration_details payment_method_options permissions recovered_from
            saved_payment_method_options setup_intent shipping_address_collection shipping_cost submit_type subscription
            total_details wallet_options""";

    private final StripeAccount account;
    /** Null if the session only saves a card. */
    private final @Nullable StripeBasket basket;

    private final Call intentSettings;
    private final String requestText;
    private @Nullable StripeIntent intent;
    private @Nullable StripeSetupIntent setup;
    private Timers.@Nullable Timer expiry;
    private boolean awaitsBank;

    private StripeSession(StripeAccount account, @Nullable StripeBasket basket, Call call) {
        super("checkout.session", Tokens.next("cs_test"), account.provider.now());
        this.account = account;
        this.basket = basket;
        requestText = call.text() + " " + id();
        intentSettings = call.within(basket == null ? "setup_intent_data" : "payment_intent_data");
        update(call, "mode", "ui_mode", "client_reference_id", "customer", "customer_creation", "customer_email");
        update(call, "success_url", "cancel_url", "return_url");
        takeMethodTypes(call);
        fields.put("status", "open").putNull("payment_intent");
    }

    static Reply create(StripeAccount account, Call call) {
        var mode = call.required("mode");
        if (!mode.equals("payment") && !mode.equals("setup")) {
            throw StripeBasket.unknown(account, "mode=" + mode);
        }
        long now = account.provider.now().getEpochSecond();
        long expiresAt = call.positiveOr("expires_at", now + LONGEST_LIFE.toSeconds());
        var life = Duration.ofSeconds(expiresAt - now);
        if (life.compareTo(SHORTEST_LIFE) < 0 || life.compareTo(LONGEST_LIFE.plusMinutes(1)) > 0) {
            throw new IllegalArgumentException("expires_at must be from 30 minutes to 24 hours from now");
        }
        var basket = mode.equals("payment") ? StripeBasket.read(account, call) : null;
        if (basket != null && basket.total() == 0) {
            throw StripeBasket.unknown(account, "a total of 0");
        }
        var session = account.sessions.add(new StripeSession(account, basket, call));
        session.fields.put("expires_at", expiresAt);
        session.expireAfter(life, call);
        return session.reply();
    }

    private void expireAfter(Duration delay, Call cause) {
        Timers.cancel(expiry);
        expiry = account.provider.timers().expiry(delay, () -> expire(cause.later()));
    }

    Reply expire(Call cause) {
        if (!isOpen()) {
            return StripeErrors.invalid(
                    400, null, "Only an open Checkout Session can be expired. This one is " + text("status") + ".");
        }
        end("expired", cause);
        if (intent != null) {
            intent.payment().cancel(cause);
        }
        return reply();
    }

    private void end(String status, Call cause) {
        Timers.cancel(expiry);
        expiry = null;
        fields.put("status", status);
        send(status.equals("expired") ? "expired" : "completed", cause);
    }

    @Override
    public Landing act(Visit visit) {
        var status = attempt(visit);
        boolean finished =
                status != Landing.Status.CLOSED && status != Landing.Status.FAILED && status != Landing.Status.LEFT;
        if (finished && isOpen()) {
            awaitsBank = status == Landing.Status.PENDING;
            end("complete", visit.call());
        }
        // A customer who gives up can go back by the page's link.
        var url = finished
                ? Optional.ofNullable(text("success_url")).orElse(text("return_url"))
                : isOpen() ? text("cancel_url") : null;
        return new Landing(status, intent == null ? id() : intent.id())
                .at(url == null ? null : url.replace("{CHECKOUT_SESSION_ID}", id()))
                .telling("session_id", id());
    }

    private Landing.Status attempt(Visit visit) {
        if (visit.action() == CustomerAction.LEAVE) {
            if (isOpen()) {
                visit.after().ifPresent(delay -> expireAfter(delay, visit.call()));
            }
            return Landing.Status.LEFT;
        }
        boolean transferFailed = !isOpen() && intent != null && intent.isOpen();
        boolean notBegun = intent == null && basket != null && !visit.opensAPage();
        if ("expired".equals(text("status")) || transferFailed || notBegun) {
            return Landing.Status.CLOSED;
        }
        return basket == null
                ? setup().attempt(visit)
                : new StripeIntentPage(account, intent(basket, visit)).attempt(visit);
    }

    /** Stripe makes it only when the customer first tries to pay. */
    private StripeIntent intent(StripeBasket bought, Visit visit) {
        if (intent == null) {
            var payment = account.provider
                    .ledger()
                    .open(Tokens.next("pi"), bought.amount(), bought.currency().toUpperCase(Locale.ROOT), requestText);
            var made = account.intents.add(new StripeIntent(account, payment, settingsWithCustomer()));
            intent = made;
            made.belongTo(this);
            account.provider.ledger().alias(id(), payment);
            fields.put("payment_intent", made.id());
            made.send("payment_intent.created", made, visit.call());
        }
        return intent;
    }

    private StripeSetupIntent setup() {
        if (setup == null) {
            setup = account.setupIntents.add(new StripeSetupIntent(account, settingsWithCustomer(), requestText));
            fields.put("setup_intent", setup.id());
        }
        return setup;
    }

    private Call settingsWithCustomer() {
        if (text("customer") == null && "always".equals(text("customer_creation"))) {
            fields.put("customer", StripeCustomers.enter(account, text("customer_email")));
        }
        ObjectNode settings = intentSettings.parameters().deepCopy();
        return intentSettings.withParameters(settings.put("customer", text("customer")));
    }

    /** Only the end of a transfer is news: any other payment ends while the customer is on the page. */
    void paymentEnded(boolean paid, Call cause) {
        if (awaitsBank) {
            awaitsBank = false;
            send(paid ? "async_payment_succeeded" : "async_payment_failed", cause);
        }
    }

    private void send(String change, Call cause) {
        var event = new WebhookEvent(
                "checkout.session." + change,
                intent == null ? id() : intent.id(),
                basket == null ? Amount.ZERO : basket.amount(),
                requestText);
        account.events.send(event, this, cause, !cause.tellsTheService(), null);
    }

    private boolean isOpen() {
        return "open".equals(text("status"));
    }

    Reply lineItems() {
        return Reply.ok(included("line_items").orElseThrow());
    }

    @Override
    Optional<JsonNode> included(String name) {
        var items = basket == null
                ? List.<ObjectNode>of()
                : basket.items().stream().map(ObjectNode::deepCopy).toList();
        return name.equals("line_items")
                ? Optional.of(StripeStore.listOf("/v1/checkout/sessions/" + id() + "/line_items", items))
                : Optional.empty();
    }

    @Override
    ObjectNode complete(ObjectNode stored) {
        boolean paid = intent != null && intent.payment().state() == State.CHARGED;
        var mode = requireNonNullElse(text("ui_mode"), "hosted");
        boolean hosted = mode.startsWith("hosted");
        stored.put("payment_status", basket == null ? "no_payment_required" : paid ? "paid" : "unpaid")
                .put("ui_mode", mode)
                .put("url", hosted && isOpen() ? "https://checkout.stripe.invalid/c/pay/" + id() : null)
                .put("client_secret", hosted ? null : id() + "_secret_test");
        stored.set("automatic_tax", Json.withNulls(Json.object().put("enabled", false), "liability provider status"));
        stored.set(
                "custom_text",
                Json.withNulls(Json.object(), "after_submit shipping_address submit terms_of_service_acceptance"));
        stored.putArray("custom_fields");
        stored.putArray("shipping_options");
        if (basket != null) {
            stored.put("currency", basket.currency())
                    .put("amount_subtotal", basket.subtotal())
                    .put("amount_total", basket.total())
                    .putObject("total_details")
                    .put("amount_discount", 0)
                    .put("amount_shipping", basket.shipping())
                    .put("amount_tax", 0);
        }
        if ("complete".equals(text("status"))) {
            stored.set(
                    "customer_details",
                    StripeCard.billingDetails()
                            .put("email", requireNonNullElse(text("customer_email"), "customer@example.com")));
        }
        return Json.withNulls(stored, NULLS);
    }
}
