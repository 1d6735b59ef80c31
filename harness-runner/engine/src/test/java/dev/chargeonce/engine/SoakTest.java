package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.engine.soak.SoakSettings;
import dev.chargeonce.explore.Shard;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.Shrunk;
import dev.chargeonce.verdict.FaultSpans;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import dev.chargeonce.verdict.SoakMetrics;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SoakTest extends FakeRuns {
    private static Judgement soak(RunSettings settings, boolean failFast) {
        var soak = new SoakSettings(
                Duration.ofMinutes(3), 2, Duration.ofSeconds(40), Duration.ZERO, true, true, Shard.WHOLE, failFast);
        return run(settings.forSoak(), run -> run.soak(soak));
    }

    @ParameterizedTest
    @CsvSource({"NEW_GATEWAY_KEY_FOR_EACH_TRY, charged-once", "FORGETS_ORDERS_IN_A_RESTART, settles"})
    void aFindingIsShrunkToOneFaultThatFailsAlone(FakeShop.Quirk defect, String property) {
        RunSettings settings = settings(defect);

        Judgement judgement = soak(settings, true);

        assertThat(broken(judgement)).contains(property);
        List<Shrunk> shrunk = judgement.history().all(Shrunk.class);
        assertThat(shrunk).isNotEmpty().allSatisfy(each -> {
            assertThat(each.replay()).containsOnlyOnce("do:").doesNotContain("bystanders: 30");
            assertThat(judgement.cases())
                    .filteredOn(verdict -> verdict.planned().name().equals(each.witness()))
                    .singleElement()
                    .matches(witness -> !witness.violations().isEmpty());
        });
        assertThat(judgement.doubts()).isEmpty();
        assertThat(settings.folder().stored().judge().history().all(Shrunk.class))
                .isEqualTo(shrunk);
    }

    @Test
    void eachFaultThatFiredCountsAndHasATargetAndASpan() {
        RunSettings settings = settings();
        Judgement judgement = soak(settings, false);
        SoakMetrics metrics = judgement.metrics().orElseThrow();

        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
        List<String> leftOut = judgement.history().all(LeftOut.class).stream()
                .map(LeftOut::name)
                .toList();
        settings.folder()
                .stored()
                .forEachInterval(interval -> assertThat(interval.stories())
                        .filteredOn(story -> leftOut.contains(story.opened().caseName()))
                        .noneMatch(story -> story.all(FaultFired.class).stream()
                                        .map(FaultFired::fault)
                                        .distinct()
                                        .count()
                                == interval.caseNamed(story.opened().caseName())
                                        .actions()
                                        .size()));
        assertThat(metrics.loads()).hasSizeGreaterThan(1);
        assertThat(metrics.marks())
                .anyMatch(fault -> fault.outage() && fault.untilMs() > fault.fromMs())
                .allMatch(fault -> !fault.outage()
                        || metrics.loads().stream()
                                .anyMatch(load -> load.fromMs() <= fault.fromMs() && fault.untilMs() <= load.untilMs()))
                .extracting(FaultSpans.Span::target)
                .contains("shop")
                .doesNotContain("unknown");
    }
}
