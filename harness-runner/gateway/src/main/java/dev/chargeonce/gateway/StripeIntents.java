package dev.chargeonce.gateway;

/** The routes under /v1/payment_intents. */
final class StripeIntents {
    private final Ledger ledger;
    private final Recent<StripeIntent> byId = new Recent<>();
    private final Recent<StripeIntent> byChargeId = new Recent<>();

    StripeIntents(Ledger ledger) {
        this.ledger = ledger;
    }

    Reply create(Call call) {
        var intent = new StripeIntent(ledger, call);
        byId.put(intent.payment().id(), intent);
        byChargeId.put(intent.chargeId(), intent);
        boolean confirm = call.optional("confirm").map(Boolean::parseBoolean).orElse(false);
        return confirm ? intent.confirm(call) : Reply.ok(intent.json());
    }

    Reply confirm(Call call) {
        return withId(call.id()).confirm(call);
    }

    Reply capture(Call call) {
        return withId(call.id()).capture(call);
    }

    Reply cancel(Call call) {
        return withId(call.id()).cancel(call);
    }

    Reply retrieve(Call call) {
        return Reply.ok(withId(call.id()).json());
    }

    Reply list(Call call) {
        var customer = call.optional("customer");
        return StripeJson.page(
                call,
                byId.newestFirst().stream()
                        .filter(intent -> customer.map(intent::belongsTo).orElse(true))
                        .map(StripeIntent::json));
    }

    StripeIntent withId(String id) {
        return byId.find(id).orElseThrow(() -> StripeJson.missing("payment_intent", id));
    }

    StripeIntent withChargeId(String id) {
        return byChargeId.find(id).orElseThrow(() -> StripeJson.missing("charge", id));
    }
}
