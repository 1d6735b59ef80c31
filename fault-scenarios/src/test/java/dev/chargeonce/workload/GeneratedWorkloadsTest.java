package dev.chargeonce.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.Samples;
import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Planner;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.Operation;
import dev.chargeonce.scenario.Operation.SetUp;
import dev.chargeonce.scenario.Operation.Verb;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedWorkloadsTest {
    private static final List<Trace.Entry> STEPS = List.of(
            new Trace.Entry(new StepName("order", StepKind.SERVE, "POST /orders"), 1, 0, 0, Set.of()),
            new Trace.Entry(new StepName("payment", StepKind.CALL, "charge"), 1, 10, 0, Set.of()));
    private static final List<Trace> TRACES = List.of(new Trace("pay", STEPS), new Trace("declined", STEPS));
    private static final List<Fault> FAULTS =
            Samples.scenario("""
                    faults:
                      - {do: lose-reply, at: "payment call charge #1"}
                      - {do: kill-after, at: "order serve POST /orders #1"}
                      - {do: twin}
                    """).parts().get(0).faults();

    private static Stream<Case> cases(long seed) {
        SystemShape system = Samples.system(EnumSet.allOf(SystemShape.Feature.class));
        return Stream.generate(new GeneratedWorkloads(seed, system, TRACES, flow -> FAULTS, 2)::next);
    }

    private static long count(Case planned, Verb verb) {
        return planned.workload().all().stream()
                .filter(each -> each instanceof Operation.Act act && act.verb() == verb)
                .count();
    }

    private static Case shrunk(long seed, Predicate<Case> fails) {
        Case failing = cases(seed).filter(fails).findFirst().orElseThrow();
        return new Shrinker(Samples.OUTBOX, fails)
                .shrink(List.of(failing), Set.of(failing))
                .orElseThrow();
    }

    @Property(tries = 40, seed = "1")
    void aCaseAndEachSimplerOneIsReadBackFromItsFile(@ForAll long seed) {
        Case drawn = cases(seed).findFirst().orElseThrow();

        Stream.concat(Stream.of(drawn), drawn.workload().simpler().limit(10).map(drawn::doing))
                .forEach(planned -> assertThat(new Planner(TRACES, Samples.OUTBOX, 1)
                                .cases(Samples.scenario(planned.asScenarioFile())))
                        .extracting(Case::asFields)
                        .containsExactly(planned.asFields()));
    }

    @Test
    void aSeedFixesTheCasesAndTheyHaveEveryOperation() {
        List<Case> drawn = cases(1).limit(100).toList();

        assertThat(drawn.stream().map(Case::asScenarioFile))
                .containsExactlyElementsOf(
                        cases(1).limit(100).map(Case::asScenarioFile).toList());
        assertThat(Verb.values()).allMatch(verb -> drawn.stream().anyMatch(each -> count(each, verb) > 0));
        assertThat(drawn.stream().flatMap(each -> each.workload().orders().stream()))
                .extracting(Operation.Place::setUp)
                .contains(SetUp.values());
        assertThat(drawn).extracting(each -> each.faults().size()).containsOnly(0, 1, 2);
    }

    @Test
    void aCancelThatKeepsAFeeNeverFollowsAPartialRefund() {
        assertThat(cases(2).limit(300))
                .allSatisfy(planned -> assertThat(planned.workload().toString())
                        .doesNotContainPattern("\\{refund=(\\w).*\\{cancel=\\1"));
    }

    @Property(tries = 10, seed = "1")
    void aWorkloadShrinksToTheOperationsThatMatterAndLosesItsFaults(@ForAll long seed) {
        Case smallest = shrunk(seed, each -> count(each, Verb.REPEAT_REFUND) > 0);

        assertThat(smallest.faults()).isEmpty();
        assertThat(smallest.workload().turns()).hasSize(3).allMatch(turn -> turn.size() == 1);
    }

    @Test
    void aFindingThatNeedsOnlyAFaultLosesItsWorkload() {
        Case smallest = shrunk(1, each -> each.faults().toString().contains("Kill"));

        assertThat(smallest.workload().isEmpty()).isTrue();
        assertThat(smallest.faults()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            []                                                 | from 1 to 100 operations
            [{cancel: a}]                                      | no order 'a' comes before this
            [{order: a, flow: pay}, {order: a, flow: pay}]     | an order 'a' already
            [{order: a, flow: declined}, {cancel: a}]          | has no request that cancels it
            [{order: a, flow: pay}, {repeat-refund: a}]        | has no earlier refund
            [{order: a, flow: pay}, {refund: a, percent: 101}] | from 1 to 100
            [{order: a, flow: pay}, {cancel: a, percent: 1}]   | percent
            [{together: [{together: []}]}]                     | cannot stand within
            """)
    void aWorkloadThatCannotBeRunIsRefused(String workload, String complaint) {
        assertThatThrownBy(() -> Samples.scenario("workload: " + workload))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(complaint);
    }
}
