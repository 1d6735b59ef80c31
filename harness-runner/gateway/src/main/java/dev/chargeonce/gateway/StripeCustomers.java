package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The routes under /v1/customers. */
final class StripeCustomers {
    private static final class Customer extends StripeObject {
        Customer(Instant created) {
            super("customer", Tokens.next("cus"), created);
            Json.withNulls(
                    fields.putObject("invoice_settings"),
                    "custom_fields default_payment_method footer rendering_options");
        }

        @Override
        ObjectNode complete(ObjectNode stored) {
            return Json.withNulls(stored.put("balance", 0).put("delinquent", false), "address default_source shipping");
        }
    }

    private static final String DEFAULT_METHOD = "invoice_settings[default_payment_method]";

    private final StripeAccount account;

    StripeCustomers(StripeAccount account) {
        this.account = account;
    }

    /** One that Stripe makes by itself, for a Checkout Session. */
    static String enter(StripeAccount account, @Nullable String email) {
        var customer = account.customers.add(new Customer(account.provider.now()));
        Json.withNulls(customer.fields.put("email", email), "name phone description");
        return customer.id();
    }

    Reply create(Call call) {
        var decline = account.paymentMethods.card(cardIn(call).orElse(null)).declineOnSaving();
        return decline.map(StripeErrors::declined)
                .orElseGet(() ->
                        change(account.customers.add(new Customer(account.provider.now())), call, "customer.created"));
    }

    Reply update(Call call) {
        return change(account.customers.get(call.id()), call, "customer.updated");
    }

    private static Optional<String> cardIn(Call call) {
        return call.optional("payment_method").or(() -> call.optional("source"));
    }

    private Reply change(StripeObject customer, Call call, String event) {
        customer.update(call, "email", "name", "phone", "description");
        var given = cardIn(call).orElse(null);
        var saved = given == null ? null : account.paymentMethods.save(given, customer.id(), call);
        if (call.optional("source").isPresent()) {
            customer.fields.put("default_source", saved);
        }
        if (call.parameters().has(DEFAULT_METHOD)) {
            var chosen = call.orNull(DEFAULT_METHOD);
            customer.fields
                    .withObjectProperty("invoice_settings")
                    .put("default_payment_method", Objects.equals(chosen, given) ? saved : chosen);
        }
        account.events.send(event, customer, call.text(), call);
        return customer.reply();
    }

    Reply delete(Call call) {
        var customer = account.customers.get(call.id());
        account.customers.remove(customer.id());
        account.events.send("customer.deleted", customer, call.text(), call);
        return Reply.ok(
                Json.object().put("id", customer.id()).put("object", "customer").put("deleted", true));
    }
}
