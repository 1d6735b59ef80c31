package dev.chargeonce.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Shrunk;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.properties.Violation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Groups violations by where their orders went wrong. Two bugs may both leave an order stuck, and one bug may break
 * several properties, so symptoms cannot tell them apart.
 */
public final class Causes {
    private static final int HANDLERS_THAT_SHARE_CODE = 3;

    /** Violations are one finding if these are equal. */
    private record Identity(String service, String step, String what, int tries) {}

    private record SymptomInFlow(String flow, Symptom symptom) {}

    private final History history;
    private final Map<Violation, Cause> causes = new LinkedHashMap<>();
    private final Map<Cause, Identity> identities = new HashMap<>();
    private final Map<Identity, String> witnesses = new HashMap<>();
    private final Map<Object, Identity> explainedBy = new HashMap<>();

    public Causes(History history, List<Violation> violations) {
        this.history = history;
        findCauses(violations);
        Set<Cause> distinct = new HashSet<>(causes.values());
        distinct.forEach(cause -> identities.put(cause, identify(cause, distinct)));
        history.all(Shrunk.class).stream()
                .filter(shrunk -> shrunk.explains() != null)
                .forEach(this::takeWitness);
    }

    /** What a flow does wrong with no fault, it does wrong in every case, and must not hide what a fault adds. */
    private void findCauses(List<Violation> violations) {
        Map<String, HealthyFlow> flows = new HashMap<>();
        Map<SymptomInFlow, Cause> withNoFault = new HashMap<>();
        Map<Violation, Cause> found = new HashMap<>();
        Map<Key, List<Violation>> byKey = violations.stream()
                .filter(violation -> violation.key() != null)
                .collect(groupingBy(violation -> requireNonNull(violation.key())));
        for (Story story : byKey.isEmpty() ? List.<Story>of() : history.stories()) {
            String flow = story.opened().flow();
            List<Violation> own = new ArrayList<>();
            for (Violation violation : byKey.getOrDefault(story.key(), List.of())) {
                Optional.ofNullable(withNoFault.get(new SymptomInFlow(flow, violation.symptom())))
                        .ifPresentOrElse(cause -> found.put(violation, cause), () -> own.add(violation));
            }
            if (!own.isEmpty()) {
                boolean faultFree =
                        history.caseNamed(story.opened().caseName()).actions().isEmpty();
                HealthyFlow healthy = faultFree
                        ? HealthyFlow.eachStepOnce(story)
                        : flows.computeIfAbsent(flow, any -> HealthyFlow.of(history, flow));
                Cause cause = new Divergence(history, story, healthy, own).cause();
                own.forEach(violation -> found.put(violation, cause));
                if (faultFree && !story.isOfWorkload()) {
                    own.forEach(violation -> withNoFault.put(new SymptomInFlow(flow, violation.symptom()), cause));
                }
            }
        }
        violations.forEach(violation -> causes.put(violation, found.computeIfAbsent(violation, Causes::ofNoKey)));
    }

    private static Cause ofNoKey(Violation violation) {
        return violation.place() == null
                ? Cause.nowhere(violation.symptom())
                : Divergence.ofEvent(violation, List.of());
    }

    private static Identity identify(Cause cause, Set<Cause> all) {
        List<Cause> alike = all.stream()
                .filter(other -> other.service().equals(cause.service())
                        && other.what().equals(cause.what())
                        && other.scope() == cause.scope())
                .toList();
        Identity ofStep = new Identity(cause.service(), cause.step(), cause.what(), 0);
        Identity ofService = new Identity(cause.service(), "", cause.what(), 0);
        return switch (cause.scope()) {
            case STEP -> ofStep;
            case HANDLER -> alike.size() < HANDLERS_THAT_SHARE_CODE ? ofStep : ofService;
            case SERVICE -> ofService;
            // Some tries may have failed before they reached the wire, so the most that were seen are the limit.
            case RETRY_LIMIT ->
                new Identity(
                        "",
                        "",
                        cause.what(),
                        alike.stream().mapToInt(Cause::tries).max().orElseThrow());
        };
    }

    /** A case that ran alone caused all that it showed, and what its key showed among other cases. */
    private void takeWitness(Shrunk shrunk) {
        List<Violation> shown = causes.keySet().stream()
                .filter(violation -> ownCase(violation).equals(shrunk.witness()))
                .toList();
        shown.stream()
                .min(Comparator.comparing(violation -> !isOfTarget(violation)))
                .map(this::ownIdentity)
                .ifPresent(main -> {
                    witnesses.putIfAbsent(main, shrunk.witness());
                    List<Key> explained = requireNonNull(shrunk.explains());
                    causes.keySet().stream()
                            .filter(violation -> shown.contains(violation)
                                    || (violation.key() != null && explained.contains(violation.key())))
                            .forEach(violation -> explainedBy.putIfAbsent(subjectOf(violation), main));
                });
    }

    public Cause of(Violation violation) {
        return requireNonNull(causes.get(violation));
    }

    public boolean areOne(Violation one, Violation other) {
        return causes.containsKey(one)
                && causes.containsKey(other)
                && identityOf(one).equals(identityOf(other));
    }

    /** The groups, and the violations in each, keep the order in which they were given. */
    public List<List<Violation>> group(List<Violation> violations) {
        return List.copyOf(violations.stream()
                .collect(groupingBy(this::identityOf, LinkedHashMap::new, toList()))
                .values());
    }

    /** Whether a fault of the key's own case struck it, in the service where it went wrong. */
    public boolean isFromOwnFault(Violation violation) {
        if (violation.key() == null) {
            return false;
        }
        Story story = history.story(violation.key());
        String service = of(violation).service();
        return story.all(FaultFired.class).stream()
                .anyMatch(fired -> fired.step() == null
                        || service.isEmpty()
                        || story.stepStruckBy(fired)
                                .filter(step -> step.name().service().equals(service))
                                .isPresent());
    }

    /** In a shared round a key also suffers the faults of other cases. One that has failed alone then takes the blame. */
    String caseToBlame(Violation violation) {
        String own = ownCase(violation);
        boolean stays = witnesses.isEmpty()
                || witnesses.containsValue(own)
                || isFromOwnFault(violation)
                || (history.caseNamed(own).actions().isEmpty() && !isOfWorkload(violation));
        return stays ? own : witnesses.getOrDefault(identityOf(violation), own);
    }

    /** The case whose key it is, whichever fault broke it. */
    public String ownCase(Violation violation) {
        return history.caseOf(violation.key(), violation.atMs());
    }

    private boolean isOfWorkload(Violation violation) {
        return violation.key() != null && history.story(violation.key()).isOfWorkload();
    }

    private boolean isOfTarget(Violation violation) {
        return violation.key() != null
                && history.story(violation.key()).opened().role() == KeyOpened.Role.TARGET;
    }

    private Identity ownIdentity(Violation violation) {
        return requireNonNull(identities.get(of(violation)));
    }

    private Identity identityOf(Violation violation) {
        Identity own = ownIdentity(violation);
        return witnesses.containsKey(own) ? own : explainedBy.getOrDefault(subjectOf(violation), own);
    }

    /** To explain one order says nothing of another that went wrong at the same step, which may be a bug of its own. */
    private Object subjectOf(Violation violation) {
        return violation.key() == null ? ownIdentity(violation) : violation.key();
    }
}
