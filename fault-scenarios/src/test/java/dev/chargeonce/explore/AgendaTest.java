package dev.chargeonce.explore;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.Samples;
import dev.chargeonce.explore.tactic.Sweep;
import dev.chargeonce.explore.tactic.SystemSteps;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.fault.kind.Partition;
import dev.chargeonce.fault.kind.Twin;
import dev.chargeonce.history.Cell;
import dev.chargeonce.history.Event.LeftOut.Reason;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgendaTest {
    private static final StepName CHARGE = new StepName("payment", StepKind.CALL, "charge");
    private static final List<Trace.Entry> STEPS = List.of(
            new Trace.Entry(new StepName("order", StepKind.COMMIT, "insert:orders,outbox"), 1, 5, 0, Set.of()),
            new Trace.Entry(
                    new StepName("order", StepKind.PRODUCE, "commands"), 1, 10, 1, Set.of(StepTrait.IDEMPOTENT)),
            new Trace.Entry(
                    new StepName("payment", StepKind.DELIVER, "commands"), 1, 15, 1, Set.of(StepTrait.IDEMPOTENT)),
            new Trace.Entry(CHARGE, 1, 20, 1, Set.of(StepTrait.IDEMPOTENT)));
    private static final SystemSteps SYSTEM = new SystemSteps(
            Samples.system(EnumSet.allOf(SystemShape.Feature.class)),
            List.of(new Trace("pay", STEPS), new Trace("declined", STEPS)));

    private final Map<Case, Reason> leftOut = new HashMap<>();

    private Agenda agenda(int depth, Shard shard, long seed) {
        return agenda(depth, shard, seed, depth > 1);
    }

    private Agenda agenda(int depth, Shard shard, long seed, boolean findFast) {
        return new Agenda(
                SYSTEM,
                new Scope(depth, Set.copyOf(FaultKinds.ALL), shard),
                seed,
                findFast,
                (cases, why) -> cases.forEach(each -> leftOut.put(each, why)));
    }

    /** Plays as a system would that tries only its charge again. */
    private static List<Case> play(Agenda agenda, Predicate<Case> fires, int mostRounds) {
        List<Case> fired = new ArrayList<>();
        for (int rounds = 0; rounds < mostRounds && agenda.hasNext(); rounds++) {
            List<Case> round = agenda.next(List.of());
            Map<StepName, Integer> attempts = STEPS.stream()
                    .collect(toMap(Trace.Entry::name, step -> step.name().equals(CHARGE) ? 2 : 1));
            List<Case> struck = round.stream().filter(fires).toList();
            fired.addAll(struck);
            agenda.played(
                    round,
                    struck.stream()
                            .collect(toMap(
                                    each -> each,
                                    each -> new Sighting(attempts, new Trace(each.flow(), STEPS), Set.of()))),
                    Duration.ofSeconds(1));
        }
        return fired;
    }

    private List<Case> sweep(Shard shard, long seed) {
        return play(agenda(1, shard, seed), any -> true, Integer.MAX_VALUE);
    }

    @Test
    void aWholeSweepDropsNoCase() {
        assertThat(sweep(Shard.WHOLE, 1))
                .filteredOn(each -> each.cell() != null && each.cell().lasting())
                .hasSize(2 * (6 + 11));
        assertThat(leftOut).isEmpty();
    }

    @Test
    void toFindFastEveryActionIsTriedAtEveryStepAndLastsWhereTheStepIsTriedAgain() {
        List<Cell> cells = play(agenda(1, Shard.WHOLE, 1, true), any -> true, Integer.MAX_VALUE).stream()
                .map(Case::cell)
                .filter(Objects::nonNull)
                .filter(cell -> cell.flow().equals("declined"))
                .toList();

        assertThat(cells.stream()
                        .filter(cell -> !cell.lasting())
                        .collect(groupingBy(cell -> cell.step().kind(), counting())))
                .isEqualTo(Map.of(StepKind.COMMIT, 8L, StepKind.PRODUCE, 9L, StepKind.DELIVER, 5L, StepKind.CALL, 10L));
        assertThat(cells)
                .filteredOn(Cell::lasting)
                .hasSize(6)
                .allMatch(cell -> cell.step().equals(CHARGE));
        assertThat(leftOut)
                .hasSize(2 * 11)
                .allSatisfy((dropped, why) -> assertThat(why).isEqualTo(Reason.SAME));
    }

    @Property(seed = "1", tries = 10)
    void shardsTogetherRunExactlyTheCasesOfTheWholeWhateverTheirSeeds(@ForAll @IntRange(min = 2, max = 7) int count) {
        List<Case> together = IntStream.rangeClosed(1, count)
                .boxed()
                .flatMap(index -> sweep(new Shard(index, count), index).stream())
                .toList();

        assertThat(together).containsExactlyInAnyOrderElementsOf(sweep(Shard.WHOLE, 0));
        assertThat(agenda(1, new Shard(1, count), 1).planHash())
                .isEqualTo(agenda(1, new Shard(2, count), 2).planHash());
    }

    @Test
    void onlyTheActionsAskedForRunAndThePlanHashShowsIt() {
        Agenda twins = new Agenda(SYSTEM, new Scope(1, Set.of(Twin.KIND), Shard.WHOLE), 1, false, (cases, why) -> {});

        assertThat(twins.planHash()).isNotEqualTo(agenda(1, Shard.WHOLE, 1).planHash());
        assertThat(twins.remaining()).isOne();
        assertThat(play(twins, any -> true, 9)).extracting(Case::name).containsExactly("depth-1: pay, twin");
    }

    @Test
    void aFindingExcusesOnlyTheSameFaultAtTheSameStep() {
        Case violated = sweep(Shard.WHOLE, 1).stream()
                .filter(each -> each.name().endsWith("pay, kill-after at payment call charge"))
                .findFirst()
                .orElseThrow();
        leftOut.clear();

        agenda(1, Shard.WHOLE, 1).skipThoseLike(violated);

        assertThat(leftOut.keySet())
                .extracting(Case::name)
                .allMatch(name -> name.contains("kill-after at payment call charge"))
                .contains(
                        "depth-1: pay, kill-after at payment call charge",
                        "depth-1: declined, kill-after at payment call charge");
    }

    @Test
    void aSecondFaultStrikesTheRetryThatTheFirstBroughtOut() {
        assertThat(play(agenda(2, Shard.WHOLE, 1), any -> true, 150))
                .anyMatch(
                        each -> each.name().endsWith("at payment call charge, then kill-after at payment call charge"));
    }

    @Test
    void aLastingOutageOutlastsALimitOnRetriesThatIsACountAndOneThatIsATime() {
        assertThat(sweep(Shard.WHOLE, 1))
                .filteredOn(each -> each.cell() != null
                        && each.cell().lasting()
                        && !each.cell().action().startsWith("delay"))
                .isNotEmpty()
                .extracting(each -> each.faults().get(0).repeat())
                .allMatch(repeat -> repeat.goesOn(11, Long.MAX_VALUE)
                        && repeat.goesOn(1_000, 0)
                        && !repeat.goesOn(12, Long.MAX_VALUE));
    }

    @Property(seed = "1", tries = 5)
    void everyRoundHasANewPairOfActionAndKindOfStepUntilNoneIsLeft(@ForAll long seed) {
        Function<Case, Stream<List<Object>>> pairOf = each -> Stream.ofNullable(each.cell())
                .filter(cell -> !cell.lasting())
                .map(cell -> List.of(cell.action(), cell.step().kind()));
        Set<List<Object>> untried =
                sweep(Shard.WHOLE, 1).stream().flatMap(pairOf).collect(toCollection(HashSet::new));
        Agenda agenda = agenda(1, Shard.WHOLE, seed, true);

        while (!untried.isEmpty()) {
            List<Case> round = play(agenda, any -> true, 1);
            assertThat(pairOf.apply(round.get(0))).allMatch(untried::contains);
            round.stream().flatMap(pairOf).forEach(untried::remove);
        }
    }

    @Test
    void theRecoveryIsStruckBeforeTheSweepIsDone() {
        List<Case> fired = play(agenda(2, Shard.WHOLE, 1), any -> true, 15);

        assertThat(fired).anyMatch(each -> each.scenario().equals("recovery"));
        assertThat(fired.stream().filter(Sweep::has).count())
                .isLessThan(sweep(Shard.WHOLE, 1).stream().filter(Sweep::has).count());
    }

    @Test
    void urgentStepsGoBeforeAllElse() {
        assertThat(agenda(2, Shard.WHOLE, 1).next(List.of(CHARGE)).get(0).cell().step())
                .isEqualTo(CHARGE);
    }

    @Test
    void keysAtSeveralStepsWaitForOneOutageButNeverForTwoOfOneLink() {
        Agenda agenda = agenda(1, Shard.WHOLE, 1);
        List<List<Case>> outages = Stream.generate(() -> play(agenda, any -> true, 1))
                .takeWhile(round -> !round.isEmpty())
                .filter(round -> round.get(0).actions().equals("partition"))
                .toList();

        assertThat(outages).anyMatch(round -> round.size() > 1);
        assertThat(outages)
                .allSatisfy(round -> assertThat(round.stream()
                                .map(each -> each.faults().get(0))
                                .map(fault -> Map.entry(fault.at().service(), (Partition) fault.action()))
                                .distinct()
                                .map(each -> each.getKey() + each.getValue().link()))
                        .doesNotHaveDuplicates());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/4", "5/4", "1/1001", "1", "a/b"})
    void aShardThatCannotBeIsRefused(String shard) {
        assertThatThrownBy(() -> Shard.parse(shard)).isInstanceOf(BadInput.class);
        assertThat(Shard.parse("4/4")).isEqualTo(new Shard(4, 4));
    }

    @Test
    void aCaseOfTheSweepThatNeverFiresIsNotExcused() {
        play(agenda(1, Shard.WHOLE, 1), any -> false, Integer.MAX_VALUE);

        assertThat(leftOut.keySet())
                .isNotEmpty()
                .filteredOn(Sweep::has)
                .isNotEmpty()
                .allMatch(planned -> planned.cell().lasting());
    }

    @Property(seed = "1", tries = 10)
    void whatTheBudgetCutsOffIsAllAccountedFor(@ForAll @IntRange(max = 10) int rounds) {
        leftOut.clear();
        Agenda agenda = agenda(1, Shard.WHOLE, 1);
        List<Case> all = new ArrayList<>(play(agenda, any -> true, rounds));
        agenda.abandon(Reason.OVER_BUDGET);
        all.addAll(leftOut.keySet());

        assertThat(agenda.hasNext()).isFalse();
        assertThat(all).doesNotHaveDuplicates().containsAll(sweep(Shard.WHOLE, 1));
    }

    @Property(seed = "1", tries = 3)
    void deeperCasesKeepToTheDepthAndReadBackFromTheirFiles(@ForAll long seed) {
        List<Case> fired = play(agenda(2, Shard.WHOLE, seed), any -> true, 150);

        assertThat(fired)
                .anyMatch(each -> each.faults().size() == 2)
                .anyMatch(each -> each.scenario().equals("random"));
        assertThat(fired)
                .allSatisfy(each -> assertThat(Samples.scenario(each.asScenarioFile())
                                .parts()
                                .get(0)
                                .faults())
                        .hasSizeLessThanOrEqualTo(2)
                        .isEqualTo(each.faults()));
    }
}
