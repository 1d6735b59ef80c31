package dev.chargeonce.soak;

import static dev.chargeonce.Script.KEY;
import static dev.chargeonce.Script.OTHER;
import static dev.chargeonce.Script.PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.Script;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Revisited;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.Event.Trouble;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakJudgeTest {
    private final List<Event> first = Script.charged("kill-after")
            .firedAtLastStep()
            .paid()
            .round(RoundEnded.Rest.SETTLED)
            .events();
    private final RunStarted run = History.startOf(first);
    private final SoakJudge judge =
            new SoakJudge(run, reader -> reader.accept(Interval.of(run, first).history()));

    private Judgement after(Event... later) {
        judge.add(first);
        judge.add(Stream.concat(Stream.of(run), Stream.of(later)).toList());
        return judge.judgement();
    }

    private static Money charge(Key of) {
        return new Money(90, Money.Kind.CHARGE, "pi_2", null, PRICE, null, Set.of(of.text()), null, null, null);
    }

    @Test
    void holdsOnlyOnceTheRunHasEnded() {
        assertThat(after().doubts()).containsExactly(Judge.CUT_SHORT);
        assertThat(after(new RunEnded(99, null)).outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void aChargeOfAKeyThatWasJudgedLongAgoIsAViolation() {
        Judgement judgement = after(charge(KEY), new RunEnded(99, null));

        assertThat(judgement.outcome()).isEqualTo(Outcome.VIOLATED);
        assertThat(judgement.violations())
                .extracting(Violation::property, Violation::key)
                .containsExactly(tuple("charged-once", KEY));
        assertThat(judgement.history().story(KEY).charges()).hasSize(2);
    }

    @Test
    void troubleInAnyIntervalIsNeverHeld() {
        assertThat(after(new Trouble(90, "the disk is full"), new RunEnded(99, null))
                        .doubts())
                .containsExactly("the disk is full");
    }

    @Test
    void aSoakInWhichNoFaultFiredIsNeverHeld() {
        judge.add(Script.charged().paid().round(RoundEnded.Rest.SETTLED).ended().events());

        assertThat(judge.judgement().doubts()).containsExactly("no fault fired");
    }

    @Test
    void addsUpWhatWasChecked() {
        judge.add(first);

        assertThat(after().properties()).containsEntry("charged-once", new Verdict.Held(2, "keys"));
    }

    @ParameterizedTest
    @CsvSource({"first, 0", "second, 1"})
    void anOldOrderThatIsSentAgainMustGetItsOldId(String orderId, int violations) {
        Observed before = new History(first).story(KEY).last(Observed.class).orElseThrow();
        Event answer = new Answered(89, KEY, 0, Answered.Purpose.ORDER, 200, orderId, null, null);

        assertThat(after(answer, new Revisited(90, KEY, "first", before), before)
                        .violations())
                .hasSize(violations);
    }

    @Test
    void aLateAttemptThatTheGatewayStoppedIsNoDoubt() {
        Money stopped = new Money(
                90, Money.Kind.CHARGE, "pi_1", null, PRICE, null, Set.of(KEY.text()), "already paid", null, null);

        assertThat(after(stopped, new RunEnded(99, null)).outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void moneyOfNoKeyAtAllIsNeverHeld() {
        assertThat(after(charge(OTHER), new RunEnded(99, null)).outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @Test
    void aChangeInTheBooksOfAnOldKeyIsAViolation() {
        Observed before = new History(first).story(KEY).last(Observed.class).orElseThrow();
        Observed now = new Observed(91, KEY, before.orders(), List.of(PRICE, PRICE), List.of(), before.effects(), null);

        assertThat(after(new Revisited(90, KEY, null, before), now, new RunEnded(99, null))
                        .violations())
                .extracting(Violation::property)
                .containsExactly("books-agree");
    }
}
