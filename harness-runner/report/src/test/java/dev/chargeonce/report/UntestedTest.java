package dev.chargeonce.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Policy;
import dev.chargeonce.verdict.Judge;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UntestedTest {
    @Test
    void faultsThatCouldNotBeAimedAreNamedApartFromThoseThatWerePlanned() {
        var facts = new CheckableFacts(true, true, true, true, List.of(), List.of(), false, Set.of(), Policy.NONE);
        List<Event> events = List.of(
                new Event.RunStarted(0, Event.FORMAT, 1, "local", "shop.yaml", Map.of(), facts, null, null),
                new Event.LeftOut(1, "reject at lpop", Event.LeftOut.Reason.KEY_ONLY_IN_REPLY, 2, null),
                new Event.LeftOut(2, "late", Event.LeftOut.Reason.OVER_BUDGET, 3, null));

        assertThat(Untested.notTried(Judge.judge(new History(events))))
                .contains("3 planned cases", "2 faults at requests whose order only the reply names");
    }
}
