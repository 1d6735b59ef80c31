package dev.chargeonce.defects.payment;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.messaging.Backoff;
import dev.chargeonce.shop.payment.books.Charges;
import dev.chargeonce.shop.payment.books.Refunds;
import dev.chargeonce.shop.payment.calls.Call;
import dev.chargeonce.shop.payment.calls.CallQueue;
import dev.chargeonce.shop.payment.gateway.Gateway;
import dev.chargeonce.shop.payment.gateway.UnknownOutcomeException;
import dev.chargeonce.shop.payment.worker.Caller;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.scheduling.annotation.Scheduled;

/** Notes a charge that got no answer as unpaid, and charges it again at night, though a retry has long since paid it. */
@Defect(name = "nightly-recharge")
class NightlyRecharge extends Caller {
    private final Gateway gateway;
    private final Charges charges;
    private final Map<UUID, Bill> unpaid = new ConcurrentHashMap<>();

    NightlyRecharge(Gateway gateway, Charges charges, Refunds refunds, CallQueue calls, Backoff backoff) {
        super(gateway, charges, refunds, calls, backoff);
        this.gateway = gateway;
        this.charges = charges;
    }

    @Override
    protected void onUnknownOutcome(Call call, RuntimeException error) {
        super.onUnknownOutcome(call, error);
        if (call.kind() == Call.Kind.CHARGE && error instanceof UnknownOutcomeException) {
            charges.outstanding(call.orderId()).ifPresent(bill -> unpaid.put(call.orderId(), bill));
        }
    }

    @Scheduled(cron = "0 0 3 * * *", zone = "UTC")
    void chargeTheUnpaid() {
        unpaid.forEach((orderId, bill) -> {
            charges.record(orderId, gateway.charge(orderId, bill, orderId + ":" + LocalDate.now(ZoneOffset.UTC)));
            unpaid.remove(orderId);
        });
    }
}
