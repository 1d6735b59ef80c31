package dev.chargeonce.properties;

import static dev.chargeonce.Script.KEY;
import static dev.chargeonce.Script.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Script;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Answered.Purpose;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.properties.Symptom.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The price is 4,200. */
class PromisesTest {
    private static final CheckableFacts FACTS = new CheckableFacts(
            true,
            false,
            false,
            false,
            List.of(new CheckableFacts.Effect("stock", true, List.of())),
            List.of(),
            false,
            Set.of(),
            Policy.NONE);

    private static Script unpaid() {
        return new Script(FACTS).placed(KEY);
    }

    private static Script charged() {
        return unpaid().money(Money.Kind.CHARGE, "pi_1", null, PRICE);
    }

    private static LongFunction<Event> refund(int request, int status, long due) {
        return now -> new Answered(now, KEY, request, Purpose.FOLLOW_UP, status, null, new Amount(due), null);
    }

    private static LongFunction<Event> cancel(int status, long due) {
        return now -> new Answered(now, KEY, 9, Purpose.FOLLOW_UP, status, null, new Amount(due), null, null, true);
    }

    private static List<Violation> violations(Script script, Standing standing, boolean stockStands) {
        return script.books(KEY, standing, List.of(), List.of(), 1, stockStands ? 0 : 1)
                .settleAndJudge()
                .violations();
    }

    private static List<Kind> ending(Script script, Standing standing, boolean stockStands) {
        return violations(script, standing, stockStands).stream()
                .map(violation -> violation.symptom().kind())
                .toList();
    }

    @Test
    void eitherOfTwoRefundsMayBeRefused() {
        Supplier<Script> second = () -> charged().add(refund(1, 422, 2_520)).add(refund(2, 202, 2_100));

        assertThat(ending(second.get().refund(2_100), Standing.PAID, true)).isEmpty();
        assertThat(ending(second.get().refund(2_520), Standing.PAID, true)).containsExactly(Kind.WRONG_REFUND);
    }

    @Test
    void twoThatTheChargeCannotCoverMustNotBothBeAccepted() {
        Script script =
                charged().add(refund(1, 202, 2_520)).add(refund(2, 202, 2_520)).refund(2_520);

        assertThat(violations(script, Standing.PAID, true))
                .singleElement()
                .extracting(Violation::claim)
                .asString()
                .endsWith("was promised refunds of 2,520 + 2,520 after a charge of 4,200, and got 2,520");
    }

    @Test
    void aRefundThatGotNoAnswerDoesNotStandInForOneThatWasPromised() {
        Script script =
                charged().add(refund(1, 202, 1_000)).add(refund(2, 0, 2_000)).refund(2_000);

        assertThat(ending(script, Standing.PAID, true)).containsExactly(Kind.REFUND_MISSING);
    }

    @Test
    void aRefundThatLostByALastingConflictMustNotBeMade() {
        Supplier<Script> conflict = () -> charged().add(refund(1, 409, 1_000));
        LongFunction<Event> lasting =
                now -> new Answered(now, KEY, 1, Purpose.FOLLOW_UP, 409, null, new Amount(1_000), null, true, null);

        assertThat(ending(conflict.get().refund(1_000), Standing.PAID, true)).isEmpty();
        assertThat(ending(conflict.get().add(lasting).refund(1_000), Standing.PAID, true))
                .contains(Kind.REFUNDED_UNASKED);
    }

    @Test
    void aCancelThatBeatsThePaymentLeavesNothing() {
        assertThat(ending(unpaid().add(cancel(202, 1_680)), Standing.UNDONE, false))
                .isEmpty();
        assertThat(ending(unpaid().add(cancel(202, 1_680)), Standing.UNDONE, true))
                .containsExactly(Kind.EFFECT_NOT_UNDONE);
    }

    @Test
    void aCancelThatRacesThePaymentIsOfAPaidOrderOrOfAnUnpaidOne() {
        Supplier<Script> cancelled = () -> charged().add(cancel(202, 1_680));

        assertThat(ending(cancelled.get().refund(1_680), Standing.UNDONE, true)).isEmpty();
        assertThat(ending(cancelled.get().refund(4_200), Standing.UNDONE, false))
                .isEmpty();
        assertThat(ending(cancelled.get().refund(4_200), Standing.UNDONE, true))
                .containsExactly(Kind.EFFECT_NOT_UNDONE);
        assertThat(ending(cancelled.get(), Standing.UNDONE, false)).containsExactly(Kind.REFUND_MISSING);
    }

    @Test
    void anOrderThatWasSeenPaidIsNotCancelledAsAnUnpaidOne() {
        Script script = charged()
                .add(now -> new Told(now, KEY, Standing.PAID))
                .add(cancel(202, 1_680))
                .refund(4_200);

        assertThat(ending(script, Standing.UNDONE, false))
                .containsExactlyInAnyOrder(Kind.WRONG_REFUND, Kind.EFFECT_NOT_KEPT);
    }

    @Test
    void aPaymentMustNotOverwriteACancelThatWasAccepted() {
        assertThat(ending(charged().add(cancel(202, 1_680)).refund(1_680), Standing.PAID, true))
                .containsExactly(Kind.CANCELLED_BUT_PAID);
        assertThat(ending(charged().add(cancel(422, 1_680)), Standing.PAID, true))
                .isEmpty();
    }

    @Test
    void aCancelGivesBackWhatARefundHasLeft() {
        Script script = charged()
                .add(refund(1, 202, 1_200))
                .add(cancel(202, 4_200))
                .refund(1_200)
                .refund(3_000);

        assertThat(ending(script, Standing.UNDONE, true)).isEmpty();
    }

    private static List<String> claimsInDollars(String price, String charge) {
        Function<String, Amount> dollars = text -> AmountUnit.MAJOR.read(new BigDecimal(text), "USD");
        Script script = new Script(FACTS)
                .add(now -> new KeyOpened(
                        now, KEY, "case", "pay", dollars.apply(price), Standing.PAID, KeyOpened.Role.TARGET, "USD"))
                .money(Money.Kind.CHARGE, "pi_1", null, dollars.apply(charge));
        return violations(script, Standing.PAID, true).stream()
                .map(violation -> violation.claim().substring(("order " + KEY + " ").length()))
                .toList();
    }

    @Test
    void amountsAreComparedExactly() {
        assertThat(claimsInDollars("12.30", "12.3")).isEmpty();
        assertThat(claimsInDollars("12.30", "1230"))
                .containsExactly("costs 12.30 USD but was charged 1,230.00 USD, 100 times as much");
        assertThat(claimsInDollars("12.30", "12.301")).containsExactly("costs 12.30 USD but was charged 12.301 USD");
        assertThat(claimsInDollars("12.305", "12.305"))
                .containsExactly("moved 12.305 USD, which is finer than the currency's minor unit");
    }

    @Test
    void anOrderThatIsParkedAfterAnErrorMayLackTheRowOfThatCall() {
        StepName refund = new StepName("shop", StepKind.CALL, "refund");
        BiFunction<StepResult, List<Amount>, List<Violation>> parked = (result, rows) -> Script.charged()
                .refund(4_200)
                .add(now -> new Event.Step(now, now, 99, "shop", refund, Set.of(KEY.text()), result))
                .books(KEY, Standing.PARKED, List.of(PRICE), rows, 1, 1)
                .settleAndJudge()
                .violations();

        assertThat(parked.apply(StepResult.FAILED, List.of())).isEmpty();
        assertThat(parked.apply(StepResult.FAILED, List.of(new Amount(100)))).isNotEmpty();
        assertThat(parked.apply(StepResult.DONE, List.of())).isNotEmpty();
    }
}
