package dev.chargeonce.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.RealClock;
import dev.chargeonce.gateway.LedgerEntry.Kind;
import dev.chargeonce.history.Amount;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LedgerTest {
    private static final long AMOUNT = 100;
    private static final Call CALL = Call.NONE;

    record Move(Kind kind, long amount) {}

    @Provide
    Arbitrary<List<Move>> moves() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class), Arbitraries.longs().between(1, AMOUNT + 20))
                .as(Move::new)
                .list()
                .ofMaxSize(30);
    }

    @Property(seed = "1")
    void noSequenceOfCallsBreaksTheLimits(@ForAll("moves") List<Move> moves) {
        var ledger = new RecordedLedger();
        var payment = new Ledger(ledger, new RealClock()).open("pi_1", new Amount(AMOUNT), null, "");

        for (var move : moves) {
            int entriesBefore = ledger.moved.size();
            long remaining = taken(ledger) - total(ledger, Kind.REFUND);
            boolean done = apply(move, payment);
            if (move.kind() == Kind.REFUND) {
                assertThat(done).isEqualTo(move.amount() <= remaining);
            }
            if (move.kind() != Kind.VOID) {
                assertThat(ledger.moved).hasSize(entriesBefore + (done ? 1 : 0));
            }
        }

        assertThat(taken(ledger))
                .isEqualTo(payment.charged().units().longValueExact())
                .isBetween(total(ledger, Kind.REFUND), AMOUNT);
        assertThat(ledger.moved.stream().map(entry -> entry.kind() + " ").reduce("", String::concat))
                .matches("|(CHARGE |AUTHORIZATION CAPTURE )(REFUND )*|AUTHORIZATION (VOID )?");
    }

    private static boolean apply(Move move, Payment payment) {
        return switch (move.kind()) {
            case CHARGE, AUTHORIZATION -> payment.confirm(move.kind(), CALL);
            case CAPTURE -> payment.capture(new Amount(move.amount()), CALL);
            case VOID -> payment.cancel(CALL);
            case REFUND ->
                payment.refund("re_1", new Amount(move.amount()), null, CALL, Optional::empty)
                        .isPresent();
            case EFFECT, UNDO -> false;
        };
    }

    private static long taken(RecordedLedger ledger) {
        return total(ledger, Kind.CHARGE) + total(ledger, Kind.CAPTURE);
    }

    private static long total(RecordedLedger ledger, Kind kind) {
        return ledger.moved.stream()
                .filter(entry -> entry.kind() == kind)
                .mapToLong(entry -> entry.amount().units().longValueExact())
                .sum();
    }
}
