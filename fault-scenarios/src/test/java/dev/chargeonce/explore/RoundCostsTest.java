package dev.chargeonce.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.Delay;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundCostsTest {
    private static Case held(Duration length) {
        Fault fault = Fault.of(new Delay(Side.REPLY), StepPattern.any(StepPattern.Sort.CALL))
                .held(Hold.of(TimeSpan.of(length)));
        return Case.of("mine", "pay", List.of(fault), "", StepPath.NONE);
    }

    @Test
    void aWaitOnRealTimeHasRoomForMoreOrdersThanOneThatIsSkipped() {
        Case minute = held(Duration.ofMinutes(1));

        assertThat(new RoundCosts(false).ordersThatFitInTheWaitOf(minute))
                .isGreaterThan(10 * new RoundCosts(true).ordersThatFitInTheWaitOf(minute));
    }

    @Test
    void whatARoundTookReplacesTheGuessForItsLike() {
        RoundCosts costs = new RoundCosts(true);
        List<Case> hour = List.of(held(Duration.ofHours(1)));
        List<Case> second = List.of(held(Duration.ofSeconds(1)));
        double guessForASecond = costs.of(second);

        costs.learn(hour, 1, Duration.ofSeconds(40));

        assertThat(costs.of(hour)).isEqualTo(40_000);
        assertThat(costs.of(second)).isEqualTo(guessForASecond);
    }
}
