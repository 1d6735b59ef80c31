package dev.chargeonce.soak;

import static dev.chargeonce.Script.KEY;
import static dev.chargeonce.Script.OTHER;
import static dev.chargeonce.Script.PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.Script;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Revisited;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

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
        return new Money(90, Money.Kind.CHARGE, "pi_2", null, PRICE, null, Set.of(of.text()), null, null);
    }

    @Test
    void holdsOnlyOnceTheRunHasEnded() {
        assertThat(after().doubts()).containsExactly(Judge.CUT_SHORT);
        assertThat(after(new RunEnded(99)).outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void aChargeOfAKeyThatWasJudgedLongAgoIsAViolation() {
        assertThat(after(charge(KEY), new RunEnded(99)).violations())
                .extracting(Violation::property, Violation::key)
                .containsExactly(tuple("charged-once", KEY));
    }

    @Test
    void moneyOfNoKeyAtAllIsNeverHeld() {
        assertThat(after(charge(OTHER), new RunEnded(99)).outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }

    @Test
    void aChangeInTheBooksOfAnOldKeyIsAViolation() {
        Observed before = new History(first).story(KEY).last(Observed.class).orElseThrow();
        Observed now = new Observed(91, KEY, before.orders(), List.of(PRICE, PRICE), List.of(), before.effects());

        assertThat(after(new Revisited(90, KEY, null, before), now, new RunEnded(99))
                        .violations())
                .extracting(Violation::property)
                .containsExactly("books-agree");
    }
}
