package dev.chargeonce.gateway;

import dev.chargeonce.gateway.Payment.State;

/** What a customer can do with an intent in the browser: on the service's own page, or on that of a Checkout Session. */
record StripeIntentPage(StripeAccount account, StripeIntent intent) implements ProviderDialect.Page {
    @Override
    public Landing act(Visit visit) {
        var status = attempt(visit);
        var landing = new Landing(status, intent.id());
        if (status == Landing.Status.CLOSED || status == Landing.Status.LEFT) {
            return landing;
        }
        boolean failed = status == Landing.Status.FAILED;
        return landing.at(intent.returnUrl().orElse(visit.call().orNull(failed ? "failUrl" : "successUrl")))
                .with("payment_intent", intent.id())
                .with("payment_intent_client_secret", intent.clientSecret())
                .with(
                        "redirect_status",
                        failed ? "failed" : status == Landing.Status.PENDING ? "processing" : "succeeded");
    }

    Landing.Status attempt(Visit visit) {
        if (visit.action() == CustomerAction.LEAVE) {
            return Landing.Status.LEFT;
        }
        if (intent.payment().state() != State.OPEN) {
            return visit.fails() || visit.action() == CustomerAction.SAVE_CARD ? Landing.Status.CLOSED : status();
        }
        var wait = intent.waitsFor();
        if (visit.fails()) {
            intent.fail(
                    wait == StripeIntent.Wait.CUSTOMER
                            ? StripeIntents.failedChallenge()
                            : StripeCard.decline("generic_decline"),
                    visit.call());
            return Landing.Status.FAILED;
        }
        if (visit.action() == CustomerAction.PAY && wait != StripeIntent.Wait.BANK) {
            pay(visit);
        } else if (visit.action() == CustomerAction.AUTHENTICATE && wait == StripeIntent.Wait.CUSTOMER) {
            intent.succeed(visit.call());
        } else if (visit.action() == CustomerAction.DEPOSIT && wait == StripeIntent.Wait.BANK) {
            intent.succeed(visit.call());
        }
        return status();
    }

    /** The page takes the customer through any challenge. */
    private void pay(Visit visit) {
        if (intent.text("payment_method") == null || intent.card().decline().isPresent()) {
            intent.fields.put("payment_method", account.paymentMethods.enter(StripeCard.WORKING));
        }
        if (visit.byTransfer()) {
            intent.waitFor(StripeIntent.Wait.BANK, visit.call());
        } else {
            intent.succeed(visit.call());
        }
    }

    private Landing.Status status() {
        return switch (intent.payment().state()) {
            case CHARGED -> Landing.Status.PAID;
            case AUTHORIZED -> Landing.Status.AUTHORIZED;
            case CANCELLED -> Landing.Status.CLOSED;
            case OPEN -> intent.waitsFor() == StripeIntent.Wait.BANK ? Landing.Status.PENDING : Landing.Status.CLOSED;
        };
    }
}
