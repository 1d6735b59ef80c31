package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Amount;
import java.util.Optional;

/** The routes under /billing-keys, and the window in which a customer leaves a card. */
final class PortOneBilling implements ProviderDialect.Page {
    private final PortOnePayments payments;
    private final PortOneWebhooks webhooks;
    private final BillingKeys keys;

    PortOneBilling(Provider provider, PortOnePayments payments, PortOneWebhooks webhooks) {
        this.payments = payments;
        this.webhooks = webhooks;
        keys = new BillingKeys(provider);
    }

    @Override
    public Landing act(Visit visit) {
        var card =
                keys.enteredBy(visit).orElseGet(() -> announce("Issued", keys.enter("billing", visit), visit.call()));
        return new Landing(Landing.Status.SAVED, null)
                .at(visit.call().orNull("successUrl"))
                .with("transactionType", "ISSUE_BILLING_KEY")
                .with("billingKey", card.key());
    }

    Reply issue(Call call) {
        var card = announce("Issued", keys.issue("billing", call.orNull("/customer/id"), false), call);
        return Reply.ok(Json.object().set("billingKeyInfo", json(card).retain("billingKey", "channels", "issuedAt")));
    }

    Reply retrieve(Call call) {
        return Reply.ok(json(keys.get(call.id())));
    }

    Reply delete(Call call) {
        keys.delete(usable(call.id()).key());
        return Reply.ok(json(announce("Deleted", keys.get(call.id()), call)).retain("deletedAt"));
    }

    Reply charge(Call call) {
        return payments.pay(call, usable(call.required("billingKey")).declined());
    }

    private BillingKeys.Card usable(String key) {
        var card = keys.get(key);
        if (card.deletedAt() != null) {
            throw new Refusal(
                    PortOneDialect.error(409, "BILLING_KEY_ALREADY_DELETED", "The billing key has been deleted."));
        }
        return card;
    }

    private BillingKeys.Card announce(String change, BillingKeys.Card card, Call cause) {
        webhooks.send(
                new WebhookEvent("BillingKey." + change, card.key(), Amount.ZERO, cause.text()),
                Json.object().put("billingKey", card.key()).put("storeId", PortOneWebhooks.STORE_ID),
                cause);
        return card;
    }

    private static ObjectNode json(BillingKeys.Card card) {
        var json = Json.object()
                .put("status", card.deletedAt() == null ? "ISSUED" : "DELETED")
                .put("billingKey", card.key())
                .put("merchantId", "merchant-test")
                .put("storeId", PortOneWebhooks.STORE_ID)
                .put("issuedAt", card.issuedAt().toString());
        json.putArray("channels").add(PortOneWebhooks.channel());
        var customer = json.putObject("customer");
        Optional.ofNullable(card.customer()).ifPresent(id -> customer.put("id", id));
        Optional.ofNullable(card.deletedAt()).ifPresent(time -> json.put("deletedAt", time.toString()));
        return json;
    }
}
