package dev.chargeonce.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.StepPattern.Sort;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.plan.Case;
import dev.chargeonce.scenario.Bystanders;
import dev.chargeonce.scenario.Operations;
import dev.chargeonce.soak.SoakJudge;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the case of a shared round that caused a violation, and cuts it down: to no other keys, to the fewest
 * operations and faults, and to steps named without tables or numbers, which a fix may change.
 *
 * @param reproduces runs a case by itself; it answers no once its budget is spent
 */
public record Shrinker(Set<String> outboxTables, Predicate<Case> reproduces) {
    public static final String SCENARIO = SoakJudge.SHRINKING;

    /** What a replay file is about when its finding could not be shrunk. */
    public static final String WHOLE_ROUND = "A whole round, as none of its cases failed by itself";

    private static final Bystanders FEW = new Bystanders(4, Bystanders.BRIEFLY);

    /**
     * The smallest case found, if any reproduces by itself.
     *
     * @param fired the cases that fired in the round
     * @param broken those whose own key was violated
     */
    public Optional<Case> shrink(List<Case> fired, Set<Case> broken) {
        List<Case> suspects = suspects(fired, broken);
        return Stream.concat(
                        aloneAndAmongOthers(
                                suspects.stream().filter(broken::contains).toList()),
                        aloneAndAmongOthers(suspects.stream()
                                .filter(each -> !broken.contains(each))
                                .toList()))
                .filter(reproduces)
                .findFirst()
                .map(this::withSmallestWorkload)
                .map(this::withFewestFaults)
                .map(this::withFewestKeys)
                .map(this::inGeneralTerms);
    }

    /** The fault may be harmless until another key overtakes its own, or may harm only other keys. */
    private static Stream<Case> aloneAndAmongOthers(List<Case> suspects) {
        return Stream.concat(
                suspects.stream(),
                suspects.stream()
                        .filter(suspect -> suspect.bystanders().count() == 0)
                        .map(suspect -> suspect.among(FEW, suspect.permanent())));
    }

    /** The likeliest fault at every step of a kind, for when no case fails alone: first where the system sends something. */
    public static List<Case> widened(List<Case> fired, Set<Case> broken) {
        return suspects(fired, broken).stream()
                .filter(suspect ->
                        !suspect.faults().isEmpty() && suspect.faults().get(0).at() != null)
                .limit(1)
                .flatMap(suspect -> {
                    Fault fault = suspect.faults().get(0);
                    StepKind own = requireNonNull(fault.at()).kind();
                    boolean anyKind = fault.kind().reach() == Reach.PROCESS;
                    return Stream.of(StepKind.PRODUCE, StepKind.CALL, own)
                            .filter(kind -> anyKind || kind == own)
                            .distinct()
                            .map(kind ->
                                    suspect.with(List.of(fault.pinnedTo(StepPattern.any(Sort.valueOf(kind.name()))))));
                })
                .toList();
    }

    /** One of each kind. First the kinds that broke most of their keys, and of those the ones that strike soonest. */
    private static List<Case> suspects(List<Case> fired, Set<Case> broken) {
        Map<List<?>, List<Case>> kinds = fired.stream()
                .collect(groupingBy(
                        each -> List.of(each.signature(), each.workload().turns()), LinkedHashMap::new, toList()));
        return kinds.values().stream()
                .sorted(Comparator.comparingDouble((List<Case> kind) ->
                                -kind.stream().filter(broken::contains).count() / (kind.size() + 1.0))
                        .thenComparingInt(kind -> kind.get(0).path().onTheWay().size()))
                .map(kind -> kind.stream().filter(broken::contains).findFirst().orElse(kind.get(0)))
                .toList();
    }

    /** Most findings need only the workload or only the faults, and one try of each shows that. */
    private Case withSmallestWorkload(Case failing) {
        if (failing.workload().isEmpty()) {
            return failing;
        }
        return withFewestOperations(Stream.of(failing.doing(Operations.NONE), failing.with(List.of()))
                .filter(any -> !failing.faults().isEmpty())
                .filter(reproduces)
                .findFirst()
                .orElse(failing));
    }

    private Case withFewestOperations(Case failing) {
        return failing.workload()
                .simpler()
                .map(failing::doing)
                // The faults are aimed at the steps of one flow.
                .filter(smaller -> failing.faults().isEmpty() || smaller.flow().equals(failing.flow()))
                .filter(reproduces)
                .findFirst()
                .map(this::withFewestOperations)
                .orElse(failing);
    }

    private Case withFewestFaults(Case failing) {
        for (int index = failing.faults().size() - 1;
                index >= 0 && failing.faults().size() > 1;
                index--) {
            List<Fault> fewer = new ArrayList<>(failing.faults());
            fewer.remove(index);
            fewer.set(0, fewer.get(0).comingFirst());
            if (reproduces.test(failing.with(fewer))) {
                return withFewestFaults(failing.with(fewer));
            }
        }
        return failing;
    }

    private Case withFewestKeys(Case failing) {
        Bystanders others = failing.bystanders();
        if (others.count() == 0) {
            return failing;
        }
        Case smaller = failing.among(new Bystanders(others.count() / 2, others.over()), failing.permanent());
        // A race with one rival is won only now and then, and a replay must be dependable.
        return !others.equals(FEW) && reproduces.test(smaller) ? withFewestKeys(smaller) : failing;
    }

    private Case inGeneralTerms(Case failing) {
        return Stream.of(false, true)
                .map(numbered -> failing.faults().stream()
                        .map(fault -> general(fault, numbered))
                        .toList())
                .filter(faults -> !faults.equals(failing.faults()))
                .map(failing::with)
                .filter(reproduces)
                .findFirst()
                .orElse(failing);
    }

    private Fault general(Fault fault, boolean numbered) {
        StepPattern at = fault.at();
        if (at == null || fault.moment() == Fault.Moment.START) {
            return fault;
        }
        Integer occurrence = numbered ? at.occurrence() : null;
        if (at.kind() != StepKind.COMMIT) {
            return fault.pinnedTo(new StepPattern(at.service(), at.sort(), at.subject(), occurrence));
        }
        StepName name = new StepName("", StepKind.COMMIT, at.subject().toString());
        Sort sort = Sort.RELAY_COMMIT.includes(name, outboxTables) ? Sort.RELAY_COMMIT : Sort.HANDLER_COMMIT;
        return fault.pinnedTo(new StepPattern(at.service(), sort, StepPattern.ANY, occurrence));
    }
}
