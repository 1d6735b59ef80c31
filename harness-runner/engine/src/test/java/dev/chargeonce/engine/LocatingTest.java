package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.explain.Diagnosis;
import dev.chargeonce.explain.Explainer;
import dev.chargeonce.explain.Explanation;
import dev.chargeonce.explain.Mistake;
import dev.chargeonce.history.Event.Located;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Call sites are recorded for a finding, and for nothing else. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LocatingTest extends FakeRuns {
    private static final String LOST_REPLY = "[{do: lose-reply, at: call charge}]";

    @Test
    void aRunThatHoldsRecordsNoCallSite() {
        Judgement judgement = run(settings(), playing(LOST_REPLY));

        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
        assertThat(judgement.history().all(Located.class)).isEmpty();
    }

    @Test
    void aViolatedScenarioIsPlayedOnceMoreAndItsFindingHasTheLineWithSecretsMasked() {
        Judgement judgement = run(settings(FakeShop.Quirk.NEW_GATEWAY_KEY_FOR_EACH_TRY), playing(LOST_REPLY));

        Explanation explanation =
                new Explainer(judgement.history(), judgement.causes()).explain(judgement.violations());
        assertThat(judgement.violations().stream().map(Violation::key).distinct())
                .hasSize(2);
        assertThat(explanation.diagnosis().map(Diagnosis::mistake)).contains(Mistake.NEW_KEY_FOR_EACH_ATTEMPT);
        assertThat(explanation.source().orElseThrow().place().toString()).endsWith("till/Till.kt:5");
        assertThat(explanation.source().orElseThrow().excerpt())
                .contains(">   5      gateway.charge(order, freshKey())")
                .noneMatch(line -> line.contains("not-for-the-report"));
    }

    @Test
    void aServiceWithNoProbeIsNotMadeToPlayAgain() {
        Judgement judgement = run(settings(FakeShop.Quirk.NEW_GATEWAY_KEY_FOR_EACH_TRY), run -> {
            testbeds.get(0).hasProbe = false;
            playing(LOST_REPLY).accept(run);
        });

        assertThat(judgement.violations().stream().map(Violation::key).distinct())
                .hasSize(1);
    }
}
