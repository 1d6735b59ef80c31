package dev.chargeonce.shop.payment.books;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.shop.contract.Bill;
import dev.chargeonce.shop.contract.Parcel;
import dev.chargeonce.shop.contract.PaymentEvent.PaymentRefunded;
import dev.chargeonce.shop.contract.PaymentEvent.RefundFailed;
import dev.chargeonce.shop.messaging.envelope.PoisonMessageException;
import dev.chargeonce.shop.payment.gateway.ChargeResult;
import dev.chargeonce.shop.payment.gateway.RefundResult;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefundTest {
    private final UUID id = UUID.randomUUID();
    private final Payment payment =
            Payment.requested(id, new Bill(5000, "card", "checkout"), new Parcel("pen", 1, "here"));

    @ParameterizedTest
    @CsvSource({"0, 5000, REQUESTED", "3000, 2000, REQUESTED", "5000, 0, NOT_NEEDED", "9000, 0, NOT_NEEDED"})
    void isTheStoredChargeLessTheFee(long fee, long due, Refund.Status status) {
        Refund refund = ofACharge(fee);

        assertThat(refund.amount()).isEqualTo(due);
        assertThat(refund.status()).isEqualTo(status);
    }

    @Test
    void neverExceedsTheCharge() {
        assertThatThrownBy(() -> new Refund(id, -1)).isInstanceOf(PoisonMessageException.class);
    }

    @Test
    void waitsWhileTheChargeIsOnItsWayAndThenUndoesItOnce() {
        var refund = new Refund(id, 0);
        assertThat(refund.assess(payment)).isFalse();
        assertThat(refund.outcome()).isEmpty();

        payment.settle(new ChargeResult.Charged("pi_1"));

        assertThat(refund.assess(payment)).isTrue();
        assertThat(refund.assess(payment)).isFalse();
        assertThat(refund.amount()).isEqualTo(5000);
    }

    @Test
    void owesNothingForADeclinedOrStoppedCharge() {
        payment.settle(new ChargeResult.Declined("card_declined"));

        for (Payment unpaid : List.of(payment, Payment.stopped(id))) {
            assertThat(unpaid.settle(new ChargeResult.Charged("pi_1"))).isFalse();
            var refund = new Refund(id, 0);
            refund.assess(unpaid);
            assertThat(refund.outcome()).contains(new PaymentRefunded(id, 0));
        }
    }

    @Test
    void aPendingRefundEndsOnceThoughTheNewsComesTwiceOrLate() {
        Refund refund = ofACharge(0);

        assertThat(refund.settle(new RefundResult.Pending("re_1"))).isFalse();
        assertThat(refund.outcome()).isEmpty();
        assertThat(refund.settle(new RefundResult.Refunded("re_1"))).isTrue();
        assertThat(refund.settle(new RefundResult.Refunded("re_1"))).isFalse();
        assertThat(refund.settle(new RefundResult.Pending("re_1"))).isFalse();
        assertThat(refund.outcome()).contains(new PaymentRefunded(id, 5000));
    }

    @Test
    void aRefusedRefundKeepsWhatIsOwedInTheBooks() {
        Refund refund = ofACharge(1000);

        refund.settle(new RefundResult.Refused("charge_disputed"));

        assertThat(refund.amount()).isEqualTo(4000);
        assertThat(refund.outcome()).contains(new RefundFailed(id, "The refund of 4000 failed: charge_disputed"));
    }

    private Refund ofACharge(long fee) {
        payment.settle(new ChargeResult.Charged("pi_1"));
        var refund = new Refund(id, fee);
        refund.assess(payment);
        return refund;
    }
}
