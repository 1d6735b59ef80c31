package dev.chargeonce.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.Script;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.verdict.FaultSpans.Recovered;
import dev.chargeonce.verdict.FaultSpans.Span;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FaultSpansTest {
    private final Script script = new Script(Script.everythingCheckable(false), "some-fault");
    private int orders;

    private Key order(long firstStepMs, long lastStepMs) {
        Key key = Key.of(++orders);
        script.opened(key, Event.KeyOpened.Role.TARGET);
        StepName name = new StepName("shop", StepKind.COMMIT, "orders");
        for (long atMs : List.of(firstStepMs, lastStepMs)) {
            script.add(any -> new Event.Step(atMs, atMs, atMs, "shop", name, Set.of(key.text()), StepResult.DONE));
        }
        return key;
    }

    private Key fault(long fromMs, long untilMs, long lastStepMs, boolean outage) {
        Key key = order(fromMs - 1, lastStepMs);
        script.add(any -> new Event.FaultFired(fromMs, key, 0, null, "struck"))
                .add(any -> new Event.FaultEnded(untilMs, key, 0, outage, "shop"));
        return key;
    }

    private List<Span> spans() {
        return FaultSpans.in(new History(script.events()));
    }

    @Test
    void anOutageRecoversWithTheOrdersThatWereUnderWayAndAFaultOfOneMessageWithItsOwn() {
        fault(1_000, 3_000, 3_500, true);
        order(2_000, 5_000);
        fault(6_000, 6_000, 6_200, false);
        order(5_900, 30_000);

        assertThat(spans())
                .extracting(Span::fromMs, Span::untilMs, Span::recoveryMs, Span::recovered)
                .containsExactly(
                        tuple(1_000L, 3_000L, 2_000L, Recovered.ALONE), tuple(6_000L, 6_000L, 200L, Recovered.ALONE));
    }

    @Test
    void aFaultIsNotChargedWithTheOutageThatFollowedIt() {
        fault(1_000, 1_000, 46_000, false);
        fault(1_100, 2_000, 46_500, true);
        SoakMetrics metrics = new SoakMetrics();
        metrics.add(new History(script.events()), Set.of());

        assertThat(spans()).extracting(Span::recovered).containsExactly(Recovered.BESIDE_AN_OUTAGE, Recovered.ALONE);
        assertThat(metrics.recoveries()).containsExactly(new SoakMetrics.Recovery("some-fault", 1, 44_500, 44_500));
    }

    @Test
    void anOrderThatStaysOpenHasNotRecovered() {
        Key key = fault(1_000, 1_000, 1_001, false);
        script.answered(key, Event.Answered.Purpose.ORDER, 201, "order")
                .books(key, Standing.OPEN, List.of(), List.of(), 0, 0)
                .round(Event.RoundEnded.Rest.STUCK);

        assertThat(spans()).extracting(Span::recovered).containsExactly(Recovered.NEVER);
    }
}
