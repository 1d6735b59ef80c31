package dev.chargeonce.verdict;

import static dev.chargeonce.Script.KEY;
import static dev.chargeonce.Script.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Script;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts on systems that are unlike the usual one. */
class OtherSystemsTest {
    private static CheckableFacts facts(
            boolean gateway, List<CheckableFacts.Effect> effects, Set<CheckableFacts.Lack> lacks, Policy policy) {
        return new CheckableFacts(gateway, !gateway, false, false, effects, List.of(), false, lacks, policy);
    }

    private static Script charged(Policy policy, long amount) {
        return new Script(facts(true, List.of(), Set.of(), policy))
                .placed(KEY)
                .money(Money.Kind.CHARGE, "pi_1", null, new Amount(amount));
    }

    private static List<String> violated(Script script) {
        return script.settleAndJudge().violations().stream()
                .map(Violation::property)
                .toList();
    }

    @Test
    void theSystemsOwnPriceIsWhatTheChargeMustMatch() {
        LongFunction<Event> priced = now -> new Event.Priced(now, KEY, new Amount(5_000));

        assertThat(violated(charged(Policy.NONE, 5_000).add(priced).paid())).isEmpty();
        assertThat(violated(charged(Policy.NONE, PRICE.units().longValue())
                        .add(priced)
                        .paid()))
                .containsExactly("amounts-match");
    }

    @Test
    void onePartialRefundMadeTwiceDoesNotStandInForAnother() {
        Supplier<Script> asked = () -> charged(Policy.NONE, PRICE.units().longValue())
                .refundAsked(200, 300)
                .add(now -> new Answered(now, KEY, 2, Answered.Purpose.FOLLOW_UP, 200, null, new Amount(200), null))
                .refund(300);

        assertThat(violated(asked.get().refund(200).paid())).isEmpty();
        assertThat(violated(asked.get().refund(300).paid())).containsExactly("refunded-once");
    }

    @Test
    void withNoGatewayThePaymentRowsAreTheMoney() {
        Function<List<Amount>, List<String>> violated =
                rows -> violated(new Script(facts(false, List.of(), Set.of(), Policy.NONE))
                        .placed(KEY)
                        .books(KEY, Standing.PAID, rows, List.of(), 0, 0));

        assertThat(violated.apply(List.of(PRICE))).isEmpty();
        assertThat(violated.apply(List.of(PRICE, PRICE))).contains("charged-once");
        assertThat(violated.apply(List.of())).contains("charged-once");
        assertThat(violated.apply(List.of(new Amount(1)))).containsExactly("amounts-match");
    }

    @ParameterizedTest
    @CsvSource({"pay, 0, true", "pay, 1, false", "pay, 2, true", "other, 0, false", "other, 1, true"})
    void anEffectAtTheGatewayStandsOnceInItsOwnFlows(String flow, int calls, boolean broken) {
        Script script = new Script(facts(
                        true,
                        List.of(new CheckableFacts.Effect("payout", false, List.of(flow))),
                        Set.of(),
                        Policy.NONE))
                .placed(KEY)
                .money(Money.Kind.CHARGE, "pi_1", null, PRICE);
        IntStream.range(0, calls)
                .forEach(call -> script.add(now -> new Money(
                        now,
                        Money.Kind.EFFECT,
                        "txn" + call,
                        null,
                        PRICE,
                        null,
                        Set.of(KEY.text()),
                        null,
                        "payout",
                        null)));

        assertThat(violated(script.paid())).isEqualTo(broken ? List.of("effect-once") : List.of());
    }

    @ParameterizedTest
    @CsvSource({"charged-once, case, HELD", "charged-once, other, VIOLATED", "settles, case, VIOLATED"})
    void aKnownFindingExcusesOnlyItsOwnPropertyAndCase(String property, String inCase, Outcome outcome) {
        Policy policy =
                new Policy(List.of(), List.of(new Policy.Known(List.of(property), inCase, ".*", "2999-01-01", "")));

        Judgement judgement = charged(policy, PRICE.units().longValue())
                .money(Money.Kind.CHARGE, "pi_2", null, PRICE)
                .paid()
                .settleAndJudge();

        assertThat(judgement.outcome()).isEqualTo(outcome);
        assertThat(judgement.properties().get("charged-once")).isNotInstanceOf(Verdict.Held.class);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void twoKeysMayShareAnOrderIdOnlyOnDifferentStacks(boolean freshStack) {
        Script script = new Script(CheckableFacts.NONE)
                .opened(KEY, KeyOpened.Role.TARGET)
                .answered(KEY, Answered.Purpose.ORDER, 201, "1");
        script.add(freshStack ? Event.StackStarted::new : Event.IntervalEnded::new)
                .opened(Script.OTHER, KeyOpened.Role.TARGET)
                .answered(Script.OTHER, Answered.Purpose.ORDER, 201, "1");

        assertThat(violated(script)).isEqualTo(freshStack ? List.of() : List.of("same-answer"));
    }

    @Test
    void aKnownFindingHidesNoOtherOfTheSameKeyOrInvariant() {
        Policy policy = new Policy(
                List.of(),
                List.of(new Policy.Known(List.of("charged-once", "sums"), ".*", ".*(twice|old).*", "2999-01-01", "")));
        Script script = new Script(new CheckableFacts(
                        true, false, false, false, List.of(), List.of("sums"), false, Set.of(), policy))
                .placed(KEY)
                .money(Money.Kind.CHARGE, "pi_1", null, PRICE)
                .money(Money.Kind.CHARGE, "pi_2", null, PRICE)
                .money(Money.Kind.AUTHORIZATION, "pi_3", null, PRICE)
                .add(now -> new Event.InvariantChecked(now, "sums", List.of("old")))
                .add(now -> new Event.InvariantChecked(now, "sums", List.of("new")));

        assertThat(violated(script.paid())).containsExactly("charged-once", "sums");
    }

    @Test
    void whatTheRowsCannotShowIsNotCheckedAndExcusesNoPaymentThatStands() {
        Script script = new Script(facts(false, List.of(), Set.of(CheckableFacts.Lack.IDEMPOTENCY_KEY), Policy.NONE))
                .placed(KEY)
                .undone();

        Judgement judgement = script.settleAndJudge();

        assertThat(judgement.notChecked()).containsKeys("refunded-once", "same-answer");
        assertThat(judgement.violations()).extracting(Violation::property).containsExactly("books-agree");
    }

    @Test
    void aRequiredPropertyThatIsNotCheckedIsInconclusive() {
        assertThat(charged(
                                new Policy(List.of("in-order"), List.of()),
                                PRICE.units().longValue())
                        .paid()
                        .settleAndJudge()
                        .doubts())
                .singleElement()
                .asString()
                .startsWith("in-order is required");
    }

    @ParameterizedTest
    @CsvSource({"true, 0, false", "true, 400, true", "false, 0, true"})
    void aFaultMayLeaveNoOrderOnlyIfTheClientCouldNotAskAgain(boolean neverRetries, int status, boolean doubted) {
        Script script = new Script(
                        facts(
                                true,
                                List.of(),
                                neverRetries ? Set.of(CheckableFacts.Lack.IDEMPOTENCY_KEY) : Set.of(),
                                Policy.NONE),
                        "lose-request")
                .opened(KEY, KeyOpened.Role.TARGET)
                .step(StepKind.SERVE, KEY)
                .firedAtLastStep()
                .answered(KEY, Answered.Purpose.ORDER, status, null)
                .books(KEY, Standing.NONE, List.of(), List.of(), 0, 0);

        assertThat(script.settleAndJudge().cases().get(0).doubts())
                .isEqualTo(doubted ? List.of("no order completed") : List.of());
    }

    @ParameterizedTest
    @CsvSource({"true, 403, false", "true, 503, true", "false, 403, true"})
    void afterAStoreHasLostKeysADefiniteRefusalIsAProperEnd(boolean losesData, int status, boolean doubted) {
        Script script = new Script(Script.everythingCheckable(false))
                .add(now ->
                        new Event.CasePlanned(now, "case", "scenario", List.of("expire"), false, "", null, losesData))
                .opened(KEY, KeyOpened.Role.TARGET)
                .step(StepKind.COMMAND, KEY)
                .firedAtLastStep()
                .answered(KEY, Answered.Purpose.ORDER, status, null)
                .books(KEY, Standing.NONE, List.of(), List.of(), 0, 0);

        assertThat(script.settleAndJudge().cases().get(0).doubts())
                .isEqualTo(doubted ? List.of("no order completed") : List.of());
    }

    @Test
    void anInvariantHasOneSymptomWhateverRowsItReturns() {
        Script script = new Script(new CheckableFacts(
                        false,
                        false,
                        false,
                        false,
                        List.of(),
                        List.of("no-debt", "no-gap"),
                        false,
                        Set.of(),
                        Policy.NONE))
                .add(now -> new Event.InvariantChecked(now, "no-debt", List.of("{sku=pen}")))
                .add(now -> new Event.InvariantChecked(now, "no-debt", List.of("{sku=ink}", "{sku=nib}")))
                .add(now -> new Event.InvariantChecked(now, "no-gap", List.of("{sku=pen}")));

        assertThat(script.judge().violations())
                .extracting(violation -> violation.symptom().toString())
                .containsExactly(
                        "no-debt/query-returned-rows", "no-debt/query-returned-rows", "no-gap/query-returned-rows");
    }
}
