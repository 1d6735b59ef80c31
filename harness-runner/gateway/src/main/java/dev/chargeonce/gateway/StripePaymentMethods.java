package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The routes under /v1/payment_methods. */
final class StripePaymentMethods {
    private static final class PaymentMethod extends StripeObject {
        final StripeCard card;

        PaymentMethod(String id, StripeCard card, Instant created) {
            super("payment_method", id, created);
            this.card = card;
            fields.put("type", "card").putNull("customer");
        }

        @Override
        ObjectNode complete(ObjectNode stored) {
            stored.set("billing_details", StripeCard.billingDetails());
            stored.set("card", StripeCard.details());
            return stored.putNull("customer_account");
        }
    }

    private final StripeStore<PaymentMethod> store = new StripeStore<>("payment_method");
    private final Provider provider;
    private final StripeEvents events;

    StripePaymentMethods(Provider provider, StripeEvents events) {
        this.provider = provider;
        this.events = events;
    }

    StripeCard card(@Nullable String id) {
        return id == null
                ? StripeCard.WORKING
                : store.find(id).map(method -> method.card).orElseGet(() -> new StripeCard(id));
    }

    /** A browser makes most payment methods, so one that the gateway has not seen exists all the same. */
    StripeObject get(String id) {
        return store.find(id).orElseGet(() -> new PaymentMethod(id, new StripeCard(id), provider.now()));
    }

    /** A card that the customer enters on a page. */
    String enter(StripeCard card) {
        return store.add(new PaymentMethod(Tokens.next("pm"), card, provider.now()))
                .id();
    }

    /** The id under which the card is saved. */
    String save(String id, @Nullable String customer, Call cause) {
        var card = new StripeCard(id);
        var method = store.find(id)
                .orElseGet(() ->
                        store.add(new PaymentMethod(card.isTestName() ? Tokens.next("pm") : id, card, provider.now())));
        if (customer != null && !customer.equals(method.text("customer"))) {
            method.fields.put("customer", customer);
            events.send("payment_method.attached", method, cause.text(), cause);
        }
        return method.id();
    }

    Reply create(Call call) {
        var card = call.optional("card[token]")
                .map(StripeCard::new)
                .or(() -> call.optional("card[number]").map(StripeCard::withNumber))
                .orElse(StripeCard.WORKING);
        var method = store.get(enter(card));
        method.update(call);
        return method.reply();
    }

    Reply retrieve(Call call) {
        return get(call.id()).reply();
    }

    Reply attach(Call call) {
        var customer = call.required("customer");
        return card(call.id())
                .declineOnSaving()
                .map(StripeErrors::declined)
                .orElseGet(() -> get(save(call.id(), customer, call)).reply());
    }

    Reply detach(Call call) {
        var method = get(call.id());
        method.fields.putNull("customer");
        events.send("payment_method.detached", method, call.text(), call);
        return method.reply();
    }

    Reply list(Call call) {
        return store.list(call, "customer", "type");
    }

    Reply listOfCustomer(Call call) {
        ObjectNode parameters = call.parameters().deepCopy();
        return list(call.withParameters(parameters.put("customer", call.id())));
    }
}
