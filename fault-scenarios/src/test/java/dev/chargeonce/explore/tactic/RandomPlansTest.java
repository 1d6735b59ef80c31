package dev.chargeonce.explore.tactic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RandomPlansTest {
    private static final Trace.Entry COMMIT = step("order", StepKind.COMMIT, "insert:orders");
    private static final Trace.Entry CHARGE = step("payment", StepKind.CALL, "charge");
    private static final Trace.Entry REFUND = step("payment", StepKind.CALL, "refund");

    private static Trace.Entry step(String service, StepKind kind, String subject) {
        return new Trace.Entry(new StepName(service, kind, subject), 1, 0, 0, Set.of(StepTrait.IDEMPOTENT));
    }

    private static RandomPlans plans(long seed, Trace... traces) {
        return new RandomPlans(
                new SystemSteps(Samples.system(EnumSet.allOf(SystemShape.Feature.class)), List.of(traces)),
                seed,
                false);
    }

    @Property(tries = 20)
    void everyCallMeetsEveryPassingFaultBeforeAnyMeetsOneAgain(@ForAll long seed) {
        RandomPlans plans = plans(
                seed, new Trace("pay", List.of(COMMIT, CHARGE)), new Trace("cancel", List.of(COMMIT, CHARGE, REFUND)));

        for (int pass = 0; pass < 2; pass++) {
            List<Case> cases = Stream.generate(plans::atTheNextCall)
                    .limit(3)
                    .flatMap(List::stream)
                    .toList();

            assertThat(cases.stream().map(each -> List.of(each.flow(), each.faults())))
                    .hasSize(3 * 4)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aSystemWithoutCallsHasNoSuchCases() {
        assertThat(plans(1, new Trace("pay", List.of(COMMIT))).atTheNextCall()).isEmpty();
    }
}
