package dev.chargeonce.properties;

import static dev.chargeonce.Script.KEY;
import static dev.chargeonce.Script.OTHER;
import static dev.chargeonce.Script.PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.chargeonce.Script;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Captured;
import dev.chargeonce.history.Event.InvariantChecked;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RoundEnded.Rest;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Pairs of histories that differ in the one thing on which a property turns. */
class EdgesTest {
    private static final String ALIAS = "0b6f1d0e-6a59-4f0b-9d5e-1c2d3e4f5a6b";

    private static Script withEffect(boolean keptAfterRefund) {
        var effects = List.of(new CheckableFacts.Effect("stock", keptAfterRefund, List.of()));
        return new Script(new CheckableFacts(
                        true, false, false, false, effects, List.of("a", "b"), true, Set.of(), Policy.NONE))
                .placed(KEY);
    }

    private static Script books(Script script, Standing standing, long done, long undone) {
        return script.books(KEY, standing, List.of(), List.of(), done, undone);
    }

    private static Script cancelled(boolean kept, Standing standing, long undone) {
        return books(withEffect(kept).refundAsked(200, 100), standing, 1, undone);
    }

    private static Script unanswered() {
        return new Script(Script.everythingCheckable(false))
                .opened(KEY, KeyOpened.Role.TARGET)
                .step(StepKind.COMMIT, KEY);
    }

    private static Script refused(int... statuses) {
        Script script = unanswered();
        IntStream.of(statuses).forEach(status -> script.answered(KEY, Answered.Purpose.ORDER, status, null));
        return script;
    }

    private static Script nearMiss(Money.Kind kind) {
        return withEffect(false)
                .add(now -> new Money(now, kind, "pi_1", null, PRICE, null, Set.of(KEY.text()), "stopped", null, null));
    }

    private static Script voided(String authorization) {
        return books(
                withEffect(false)
                        .money(Money.Kind.AUTHORIZATION, "pi_1", null, PRICE)
                        .money(Money.Kind.VOID, "v", authorization, PRICE),
                Standing.NONE,
                0,
                0);
    }

    private static Script published(int partition, long offset, long timestamp, String... actions) {
        return Script.charged(actions)
                .row("e2", 20, 21, 22)
                .add(now -> new Published(
                        now, "topic", partition, offset, timestamp, "e2", Set.of(KEY.text()), null, null, null));
    }

    private static LongFunction<Event> step(long number, StepKind kind, String... ids) {
        return now -> new Step(now, now, number, "shop", new StepName("shop", kind, "x"), Set.of(ids), StepResult.DONE);
    }

    private static LongFunction<Event> chargeOf(String id) {
        return now -> new Money(now, Money.Kind.CHARGE, "pi_2", null, PRICE, null, Set.of(id), null, null, null);
    }

    private static Script invariant(String name, String... rows) {
        return withEffect(false).add(now -> new InvariantChecked(now, name, List.of(rows)));
    }

    static Stream<Arguments> edges() {
        return Stream.of(
                arguments("effect-once", cancelled(true, Standing.PAID, 1), cancelled(false, Standing.PAID, 1)),
                arguments("effect-once", cancelled(false, Standing.UNDONE, 0), cancelled(true, Standing.UNDONE, 0)),
                arguments(
                        "effect-once",
                        cancelled(true, Standing.UNDONE, 1),
                        books(withEffect(true), Standing.UNDONE, 1, 1)),
                arguments(
                        "books-agree",
                        refused(400)
                                .money(Money.Kind.CHARGE, "pi_1", null, PRICE)
                                .paid(),
                        refused(500)
                                .money(Money.Kind.CHARGE, "pi_1", null, PRICE)
                                .paid()),
                arguments(
                        "same-answer",
                        books(refused(409, 409), Standing.NONE, 0, 0),
                        books(refused(409, 400), Standing.NONE, 0, 0)),
                arguments(
                        "same-answer",
                        unanswered()
                                .add(now -> new Observed(
                                        now,
                                        KEY,
                                        Collections.nCopies(2, new Observed.Order("PAID", Standing.PAID)),
                                        List.of(),
                                        List.of(),
                                        Map.of(),
                                        null)),
                        unanswered().paid()),
                arguments("charged-once", nearMiss(Money.Kind.CHARGE), nearMiss(Money.Kind.REFUND)),
                arguments("refunded-once", nearMiss(Money.Kind.REFUND), nearMiss(Money.Kind.CHARGE)),
                arguments("charged-once", voided("pi_other"), voided("pi_1")),
                arguments("in-order", published(1, 5, 0), published(0, 5, 0)),
                arguments("in-order", published(0, -1, 99), published(1, -1, 99)),
                arguments("in-order", published(0, -1, 99, "skew-clock"), published(1, 5, 0, "skew-clock")),
                arguments("a", invariant("a", "row"), invariant("b", "row")),
                arguments(
                        "a", invariant("a").add(now -> new InvariantChecked(now, "a", List.of("row"))), invariant("a")),
                arguments(
                        "settles",
                        books(unanswered().money(Money.Kind.CHARGE, "pi_1", null, PRICE), Standing.NONE, 0, 0)
                                .round(Rest.STUCK),
                        books(unanswered(), Standing.NONE, 0, 0).round(Rest.STUCK)),
                arguments(
                        "settles",
                        books(refused(201), Standing.NONE, 0, 0).round(Rest.STUCK),
                        books(refused(400), Standing.NONE, 0, 0).round(Rest.STUCK)),
                arguments(
                        "no-lost-event",
                        Script.charged().row("e2", 20, 21, 22),
                        Script.charged()
                                .row("e2", 20, 21, 22)
                                .round(Rest.MOVING)
                                .add(Event.StackStarted::new)),
                arguments(
                        "charged-once",
                        Script.charged()
                                .add(step(90, StepKind.PRODUCE, KEY.text(), ALIAS))
                                .add(chargeOf(ALIAS)),
                        new Script(Script.everythingCheckable(false))
                                .add(Event.StackStarted::new)
                                .add(step(80, StepKind.COMMIT, ALIAS))
                                .placed(KEY)
                                .money(Money.Kind.CHARGE, "pi_1", null, PRICE)
                                .add(step(90, StepKind.PRODUCE, KEY.text(), ALIAS))
                                .add(chargeOf(ALIAS))),
                arguments(
                        "charged-once",
                        Script.charged()
                                .add(now -> new Captured(now, KEY, ALIAS))
                                .placed(OTHER)
                                .add(now -> new Captured(now, OTHER, ALIAS))
                                .add(chargeOf(ALIAS)),
                        Script.charged()
                                .add(step(90, StepKind.PRODUCE, KEY.text(), ALIAS))
                                .placed(OTHER)
                                .add(now -> new Captured(now, OTHER, ALIAS))
                                .add(chargeOf(ALIAS))));
    }

    @ParameterizedTest(name = "{0}, pair {index}")
    @MethodSource("edges")
    void onlyTheFirstBreaksTheProperty(String property, Script broken, Script sound) {
        assertThat(broken.settleAndJudge().properties().get(property)).isInstanceOf(Verdict.Violated.class);
        assertThat(sound.settleAndJudge().properties().get(property)).isNotInstanceOf(Verdict.Violated.class);
    }
}
