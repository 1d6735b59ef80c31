package dev.chargeonce.gateway;

/** The routes under /v1/billing, and the window in which a customer leaves a card. */
final class TossBilling implements ProviderDialect.Page {
    private final TossPayments payments;
    private final BillingKeys authKeys;
    private final BillingKeys billingKeys;

    TossBilling(Provider provider, TossPayments payments) {
        this.payments = payments;
        authKeys = new BillingKeys(provider);
        billingKeys = new BillingKeys(provider);
    }

    @Override
    public Landing act(Visit visit) {
        var card = authKeys.enteredBy(visit).orElseGet(() -> authKeys.enter("bln", visit));
        return new Landing(Landing.Status.SAVED, null)
                .at(visit.call().orNull("successUrl"))
                .with("customerKey", visit.payment())
                .with("authKey", card.key());
    }

    Reply issue(Call call) {
        return issued(call, owned(authKeys.get(call.required("authKey")), call).declined());
    }

    Reply issueForCard(Call call) {
        call.required("cardNumber");
        return issued(call, false);
    }

    private Reply issued(Call call, boolean declined) {
        var card = billingKeys.issue("billing", call.required("customerKey"), declined);
        var shown = TossOrder.savedCardJson();
        var json = Json.object()
                .put("mId", "chargeonce")
                .put("customerKey", card.customer())
                .put("authenticatedAt", KoreanTime.format(card.issuedAt()))
                .put("method", "카드")
                .put("billingKey", card.key())
                .put("cardCompany", "현대")
                .put("cardNumber", shown.path("number").asText());
        return Reply.ok(json.set("card", shown));
    }

    Reply charge(Call call) {
        var card = owned(billingKeys.get(call.id()), call);
        return card.deletedAt() == null
                ? payments.charge(call, true, card.declined())
                : TossDialect.error(400, "INVALID_BILL_KEY_REQUEST", "The billing key has been deleted.");
    }

    Reply delete(Call call) {
        billingKeys.delete(call.id());
        return Reply.ok(Json.object());
    }

    private static BillingKeys.Card owned(BillingKeys.Card card, Call call) {
        var customer = call.required("customerKey");
        if (card.customer() != null && !customer.equals(card.customer())) {
            throw new Refusal(TossDialect.error(400, "NOT_MATCHES_CUSTOMER_KEY", "The card is another customer's."));
        }
        return card;
    }
}
