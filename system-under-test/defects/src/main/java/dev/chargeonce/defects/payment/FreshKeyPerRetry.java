package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.worker.Caller;

/** Makes a new key for each attempt, so the gateway takes a retry for another payment. */
@Defect(name = "fresh-key-per-retry")
class FreshKeyPerRetry extends Caller {
    FreshKeyPerRetry(Gateway gateway, Charges charges, Refunds refunds, CallQueue calls, Backoff backoff) {
        super(gateway, charges, refunds, calls, backoff);
    }

    @Override
    protected String keyOf(Call call) {
        return super.keyOf(call) + ":" + call.attempts();
    }
}
