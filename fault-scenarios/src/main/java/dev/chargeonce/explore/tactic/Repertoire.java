package dev.chargeonce.explore.tactic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.SeededRandom;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.workload.GeneratedWorkloads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that an exploration can do to one system, beside the {@link Sweep}. A new tactic is added here. */
public final class Repertoire {
    private final SystemSteps steps;
    private final int depth;
    private final RandomPlans randomPlans;
    private final long seed;
    private final List<Candidate> planned;

    public Repertoire(SystemSteps steps, int depth, long seed) {
        this.steps = steps;
        this.depth = depth;
        this.randomPlans = new RandomPlans(steps, seed, true);
        this.seed = seed;
        // A fault of the stack takes a round to a few steps, so at every step a whole sweep would take hours.
        List<FlowStep> where = depth == 1 ? steps.oneOfEachKind() : steps.distinct();
        this.planned = Stream.of(
                        new Errors(steps).candidates(),
                        new Races(steps).candidates(),
                        new LostKeys(steps).candidates(),
                        new WebhookRaces(steps).candidates(),
                        new LateAnswers(steps).candidates(),
                        new Outages(steps).candidates(where),
                        new DatabaseOutages(steps).candidates(where),
                        new Rivals(steps).candidates(where),
                        new Clocks(steps).candidates(where),
                        new Operators(steps).candidates(where),
                        depth == 1 ? Stream.<Candidate>of() : new Pairs(steps).candidates())
                .flatMap(some -> some)
                .filter(this::isPossible)
                .toList();
    }

    /** Those that follow from the steps of the flows alone. */
    public List<Candidate> planned() {
        return planned;
    }

    /** Those that strike a step which {@code first} has brought out. */
    public List<Candidate> following(Case first, Trace.Entry brought) {
        return new Recovery(steps).at(brought, first).filter(this::isPossible).toList();
    }

    /** The same for cases that bring this step out in much the same way. */
    public String wayTo(StepName brought, Case first) {
        return new Recovery(steps).wayTo(brought, first);
    }

    /** A fresh one of each sort that is drawn from the seed, by its tactic. */
    public Map<String, Supplier<Case>> draws() {
        if (depth == 1 || steps.all().isEmpty()) {
            return Map.of();
        }
        Map<String, Supplier<Case>> draws = new LinkedHashMap<>();
        draws.put("random steps", () -> randomPlans.atSteps(depth));
        draws.put("random times", () -> randomPlans.overTime(depth));
        List<Case> outages = planned.stream()
                .map(Candidate::planned)
                .filter(each -> each.scenario().equals(Outages.SCENARIO)
                        && each.faults().size() == 1
                        && each.reach() == Reach.STACK)
                .toList();
        SeededRandom random = new SeededRandom(seed, "outages");
        if (!outages.isEmpty()) {
            draws.put("an outage at a random time", () -> randomPlans.atARandomTime(random.pick(outages)));
        }
        Map<String, List<Fault>> faultsOfFlow = new Sweep(steps)
                .attempts().stream()
                        .map(attempt -> attempt.once().planned())
                        .collect(groupingBy(
                                Case::flow,
                                Collectors.mapping(once -> once.faults().get(0), toList())));
        GeneratedWorkloads workloads = new GeneratedWorkloads(
                seed, steps.shape(), steps.traces(), flow -> faultsOfFlow.getOrDefault(flow, List.of()), depth);
        draws.put(GeneratedWorkloads.SCENARIO, workloads::next);
        return draws;
    }

    private boolean isPossible(Candidate candidate) {
        return candidate.planned().depth() <= depth
                && candidate.planned().faults().stream()
                        .allMatch(fault -> fault.suits(steps.shape()) && steps.canBeAimed(fault));
    }
}
