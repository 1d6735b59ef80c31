package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import dev.chargeonce.shop.payment.worker.Caller;

/** Books a charge that got no answer as declined, though the gateway may have made it. */
@Defect(name = "timeout-means-declined")
class TimeoutMeansDeclined extends Caller {
    private final Charges charges;

    TimeoutMeansDeclined(Gateway gateway, Charges charges, Refunds refunds, CallQueue calls, Backoff backoff) {
        super(gateway, charges, refunds, calls, backoff);
        this.charges = charges;
    }

    @Override
    protected void onUnknownOutcome(Call call, RuntimeException error) {
        if (call.kind() == Call.Kind.CHARGE && error instanceof UnknownOutcomeException) {
            charges.record(call.orderId(), new ChargeResult.Declined("The gateway did not answer"));
        } else {
            super.onUnknownOutcome(call, error);
        }
    }
}
