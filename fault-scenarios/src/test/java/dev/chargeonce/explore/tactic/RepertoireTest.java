package dev.chargeonce.explore.tactic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.Until;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.fault.kind.Lose;
import dev.chargeonce.fault.kind.SkewClock;
import dev.chargeonce.fault.kind.StartInstance;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepertoireTest {
    private static final SystemShape SYSTEM = Samples.system(EnumSet.allOf(SystemShape.Feature.class));

    private static final Trace PAY = new Trace(
            "pay",
            List.of(
                    step("order", StepKind.SERVE, "POST /orders", 0),
                    step("order", StepKind.COMMAND, "set lock:{id}", 1),
                    step("order", StepKind.COMMIT, "insert:orders,outbox", 2),
                    step("order", StepKind.PRODUCE, "commands", 3),
                    step("order", StepKind.TRANSACTION_COMMIT, "commands", 4),
                    step("payment", StepKind.DELIVER, "commands", 5),
                    step("payment", StepKind.CALL, "charge", 6),
                    step("payment", StepKind.COMMIT, "insert:payments", 7),
                    step("payment", StepKind.OFFSET_COMMIT, "commands", 8),
                    step("payment", StepKind.SERVE, "webhook paid", 9)),
            List.of(step("payment", StepKind.STATEMENT, "select:payments", 6)),
            Map.of("payment", Set.of("payments")));

    private static final Abilities ALL = new Abilities(true, SYSTEM.services(), SYSTEM.services());

    private static Trace.Entry step(String service, StepKind kind, String subject, int afterMs) {
        Set<StepTrait> traits = switch (kind) {
            case CALL ->
                EnumSet.complementOf(EnumSet.of(StepTrait.KEY_ONLY_IN_REPLY, StepTrait.WEBHOOK, StepTrait.EXPIRING));
            case COMMAND -> Set.of(StepTrait.EXPIRING);
            case SERVE -> subject.startsWith("webhook") ? Set.of(StepTrait.WEBHOOK) : Set.of();
            default -> Set.of(StepTrait.IDEMPOTENT);
        };
        return new Trace.Entry(new StepName(service, kind, subject), 1, afterMs, 0, traits);
    }

    private static Repertoire repertoire(Abilities abilities, int depth) {
        return new Repertoire(new SystemSteps(SYSTEM, List.of(PAY), abilities), depth, 1);
    }

    private static List<Case> planned(Abilities abilities, int depth) {
        return repertoire(abilities, depth).planned().stream()
                .map(Candidate::planned)
                .toList();
    }

    private static List<Case> everyPlan() {
        Sweep sweep = new Sweep(new SystemSteps(SYSTEM, List.of(PAY), ALL));
        Repertoire repertoire = repertoire(ALL, 2);
        Case lostReply = sweep.attempts().stream()
                .map(attempt -> attempt.once().planned())
                .filter(each -> each.name().endsWith("lose-reply at payment call charge"))
                .findFirst()
                .orElseThrow();
        Stream<Candidate> byRule = Stream.of(
                        sweep.attempts().stream()
                                .flatMap(each -> Stream.concat(Stream.of(each.once()), each.lasting().stream())),
                        sweep.ofTheClient().stream(),
                        sweep.overlaps().stream(),
                        repertoire.planned().stream(),
                        PAY.stepsAndStatements().flatMap(step -> repertoire.following(lostReply, step).stream()))
                .flatMap(some -> some);
        Stream<Case> drawn = repertoire.draws().values().stream()
                .flatMap(draw -> Stream.generate(draw).limit(500));
        return Stream.concat(byRule.map(Candidate::planned), drawn).toList();
    }

    @Test
    void somePlanReachesEveryFaultAndEachOfItsOptions() {
        Map<FaultKind, Set<String>> reached = everyPlan().stream()
                .flatMap(each -> each.faults().stream())
                .collect(groupingBy(
                        Fault::kind, Collectors.flatMapping(fault -> fault.fields().keySet().stream(), toSet())));

        // A reset has no attribute to set.
        reached.computeIfPresent(
                FaultKinds.named("reset"),
                (kind, fields) ->
                        Stream.concat(fields.stream(), Stream.of("attributes")).collect(toSet()));

        assertThat(reached).containsOnlyKeys(FaultKinds.ALL);
        assertThat(reached)
                .allSatisfy(
                        (kind, options) -> assertThat(options).as(kind.label()).containsAll(kind.options()));
    }

    @Test
    void somePlanReachesEveryChoiceOfAnOption() {
        List<Fault> faults =
                everyPlan().stream().flatMap(each -> each.faults().stream()).toList();
        Set<String> written = faults.stream()
                .flatMap(fault -> fault.fields().values().stream())
                .map(String::valueOf)
                .collect(toSet());

        assertThat(faults).extracting(Fault::moment).contains(Fault.Moment.values());
        assertThat(faults.stream()
                        .flatMap(fault -> fault.hold().until().stream())
                        .<Class<?>>map(Until::getClass))
                .contains(Until.class.getPermittedSubclasses());
        assertThat(written)
                .containsAll(
                        Stream.of(Injector.Injected.values()).map(Labels::of).toList())
                .contains("upstream", "downstream", "at-restart", "never", "at-rest", "always", ErrorCodes.LASTING)
                .contains("all", "gateway", "http", "service", "database", "key-value", "broker");
    }

    @Test
    void everyPlanHasANameOfItsOwnAndIsReadBackFromItsFile() {
        List<Case> plans = everyPlan();

        assertThat(plans).extracting(Case::name).doesNotHaveDuplicates();
        assertThat(plans)
                .allSatisfy(each -> assertThat(Samples.scenario(each.asScenarioFile())
                                .parts()
                                .get(0)
                                .faults())
                        .isEqualTo(each.faults()));
    }

    @Test
    void nothingIsPlannedThatTheStackCannotDo() {
        assertThat(planned(Abilities.NONE, 2))
                .flatMap(Case::faults)
                .noneMatch(fault -> fault.action() instanceof SkewClock || fault.action() instanceof StartInstance)
                .allMatch(fault ->
                        fault.longestWait().compareTo(SYSTEM.timer("settles").length()) <= 0);
    }

    @Test
    void aSecondInstanceIsNoFaultOfItsOwn() {
        assertThat(planned(ALL, 1))
                .allMatch(each -> each.depth() == 1)
                .anyMatch(each -> each.actions().equals("start-instance + pause"));
    }

    @Test
    void onlyACallThatIsNewMayBeRefusedForGoodAsASecondFault() {
        Case first = Case.of(
                "depth-1",
                "pay",
                List.of(Fault.of(new Lose(Side.REPLY), StepPattern.any(StepPattern.Sort.CALL))),
                "",
                StepPath.NONE);
        Repertoire repertoire = repertoire(ALL, 2);

        assertThat(repertoire.following(first, step("payment", StepKind.CALL, "charge", 6)))
                .isNotEmpty()
                .noneMatch(each -> each.planned().permanent());
        assertThat(repertoire.following(first, step("payment", StepKind.CALL, "refund", 6)))
                .filteredOn(each -> each.planned().faults().get(1).repeat().pastTheOthers())
                .isNotEmpty()
                .allMatch(each -> each.planned().permanent());
    }
}
