package dev.chargeonce.plan;

import static dev.chargeonce.Samples.scenario;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.scenario.Bystanders;
import dev.chargeonce.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    private static final List<Trace.Entry> STEPS = List.of(
            step("order", StepKind.COMMIT, "insert:orders,outbox", 1),
            step("order", StepKind.COMMIT, "update:outbox", 1),
            step("order", StepKind.COMMIT, "update:outbox", 2),
            step("payment", StepKind.CALL, "charge", 1),
            step("payment", StepKind.COMMIT, "insert:payments", 1));

    private static Trace.Entry step(String service, StepKind kind, String subject, int occurrence) {
        return new Trace.Entry(new StepName(service, kind, subject), occurrence, 10, 0, Set.of(StepTrait.IDEMPOTENT));
    }

    private static Planner planner(List<Trace.Entry> steps, long seed) {
        return new Planner(List.of(new Trace("pay", steps), new Trace("declined", steps)), Samples.OUTBOX, seed);
    }

    @ParameterizedTest
    @CsvSource({
        "commit, step-and-flow, 8",
        "commit, step, 4",
        "commit, service, 2",
        "commit, flow, 2",
        "commit, scenario, 1",
        "handler-commit, step, 2",
        "relay-commit, step, 2",
        "outbox-commit, step, 1",
        "order commit update:* #2, step, 1",
        "call capture|charge, step, 1"
    })
    void makesACaseOfEachStepThatAPatternMeans(String at, String each, int cases) {
        assertThat(planner(STEPS, 1)
                        .cases(scenario("{each: " + each + ", faults: [{do: kill-after, at: '" + at + "'}]}")))
                .hasSize(cases)
                .noneMatch(planned -> planned.name().contains("no flow takes"));
    }

    @Property(seed = "1", tries = 20)
    void aStepOfTheFirstFlowIsAlwaysStruckThere(@ForAll long seed) {
        assertThat(planner(STEPS, seed).cases(scenario("faults: [{do: kill-after, at: commit}]")))
                .extracting(Case::flow)
                .containsOnly("pay");
    }

    @Test
    void aFaultOfTheClientRunsInEachFlowThatIsNamed() {
        Function<String, List<String>> flows =
                fields -> planner(STEPS, 1).cases(scenario("{" + fields + "faults: [{do: twin}]}")).stream()
                        .map(Case::flow)
                        .toList();

        assertThat(flows.apply("")).containsExactly("pay", "declined");
        assertThat(flows.apply("flows: [declined], ")).containsExactly("declined");
        assertThat(flows.apply("each: scenario, ")).containsExactly("pay");
        assertThat(planner(STEPS, 1).whyNoStep(scenario("faults: [{do: twin}]")))
                .isEmpty();
    }

    @Test
    void aTraceKeepsTheStepsThatAnEarlierRunTookToo() {
        assertThat(new Trace("pay", STEPS)
                        .confirmedBy(new Trace("pay", STEPS.subList(0, 2)))
                        .steps())
                .isEqualTo(STEPS.subList(0, 2));
    }

    @Test
    void aReplayFileKeepsItsBystanders() {
        Case planned = planner(STEPS, 1)
                .cases(scenario("{bystanders: 3, over: 2s, faults: [{do: twin}]}"))
                .get(0);

        assertThat(scenario(planned.asScenarioFile()).parts().get(0).bystanders())
                .isEqualTo(new Bystanders(3, Duration.ofSeconds(2)));
    }

    @Test
    void aStepThatNoFlowTakesStillMakesACaseSoThatItCannotPass() {
        Scenario scenario = scenario("faults: [{do: kill-after, at: call refund}]");

        assertThat(planner(STEPS, 1).cases(scenario))
                .singleElement()
                .matches(planned -> planned.faults().size() == 1);
        assertThat(planner(STEPS, 1).whyNoStep(scenario)).contains("no flow has a step 'call refund'");
    }

    @Property(seed = "1", tries = 50)
    void theSeedAloneFixesThePlan(@ForAll long seed, @ForAll Random scheduler) {
        Scenario scenario = scenario("{each: service, faults: [{do: lose-reply, at: commit}]}");
        List<Trace.Entry> raced = new ArrayList<>(STEPS);
        Collections.shuffle(raced, scheduler);

        assertThat(planner(raced, seed).cases(scenario))
                .extracting(Case::name)
                .containsExactlyElementsOf(planner(STEPS, seed).cases(scenario).stream()
                        .map(Case::name)
                        .toList());
    }

    @Test
    void aCaseWrittenAsAFileGivesThatCaseAgain() {
        for (Case planned : planner(STEPS, 1)
                .cases(scenario(
                        "faults: [{do: kill-before, at: commit, until: relay-commit, for: 500ms, evict: never}]"))) {
            List<Case> again = planner(STEPS, 2).cases(scenario(planned.asScenarioFile()));

            assertThat(again)
                    .extracting(Case::name, Case::asScenarioFile)
                    .containsExactly(tuple(planned.name(), planned.asScenarioFile()));
        }
    }

    @Property(seed = "1", tries = 100)
    void everyCaseFiresOrIsTriedAloneAndKillsNeverShareWithOtherFaults(
            @ForAll Random luck, @ForAll @IntRange(max = 100) int percentFiring) {
        List<Case> cases = planner(STEPS, 1).cases(scenario("""
                cases:
                  - faults: [{do: kill-after, at: commit}]
                  - faults: [{do: lose-reply, at: commit}]
                  - faults: [{do: cut, at: commit, link: all, for: 1s}]
                """));
        Set<Case> accountedFor = new HashSet<>();

        for (Rounds rounds = new Rounds(cases); rounds.hasNext(); ) {
            List<Case> round = rounds.next();
            Set<Case> fired = round.stream()
                    .filter(any -> luck.nextInt(100) < percentFiring)
                    .collect(toSet());
            assertThat(round.stream().map(Case::reach).distinct()).hasSize(1);
            assertThat(round.size() == 1 || round.get(0).reach() != Reach.STACK).isTrue();
            accountedFor.addAll(round.size() == 1 ? round : fired);
            rounds.finished(round, fired);
        }

        assertThat(accountedFor).containsExactlyInAnyOrderElementsOf(cases);
    }

    @Test
    void aWorkloadRepeatsWithItsSeedAndNeverRepeatsAKeyOrAmount() {
        Function<Long, List<Workload.Order>> orders =
                seed -> Stream.generate(new Workload(seed, List.of("pay", "declined"))::anyOrder)
                        .limit(2_000)
                        .toList();

        List<Workload.Order> first = orders.apply(7L);

        assertThat(first).isEqualTo(orders.apply(7L)).isNotEqualTo(orders.apply(8L));
        assertThat(first).extracting(Workload.Order::key).doesNotHaveDuplicates();
        assertThat(first).extracting(Workload.Order::amount).doesNotHaveDuplicates();
    }
}
