package dev.chargeonce.verdict;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Policy;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The verdict on a history.
 *
 * @param properties the verdict of each property that could be checked
 * @param notChecked for each other property, what the system file lacks
 * @param doubts why the run as a whole proves nothing; a case has its own
 */
public record Judgement(
        History history,
        Map<String, Verdict> properties,
        Map<String, String> notChecked,
        List<CaseVerdict> cases,
        List<String> doubts,
        List<String> nearMisses,
        List<KnownViolation> known,
        Totals totals,
        Optional<SoakMetrics> metrics) {

    /** One that does not count against the verdict, until the date in its entry. */
    public record KnownViolation(Violation violation, String caseName, Policy.Known entry) {}

    /** Of the whole run, of which a soak's {@code history} has only the evidence.
     *
     * @param lengthMs on the machine
     * @param systemMs by the system's clock, which also counts the time that was skipped
     */
    public record Totals(long keys, long kills, long lengthMs, long systemMs) {
        public Totals plus(Totals later) {
            // An interval that was cut short does not say how much had been skipped.
            boolean saysNothing = systemMs > lengthMs && later.systemMs == later.lengthMs;
            return new Totals(
                    keys + later.keys,
                    kills + later.kills,
                    saysNothing ? lengthMs : Math.max(lengthMs, later.lengthMs),
                    Math.max(systemMs, later.systemMs));
        }
    }

    public record CaseVerdict(CasePlanned planned, boolean fired, List<Violation> violations, List<String> doubts) {
        public Outcome outcome() {
            return Outcome.of(!violations.isEmpty(), !doubts.isEmpty());
        }
    }

    public Outcome outcome() {
        boolean violated = properties.values().stream().anyMatch(Verdict.Violated.class::isInstance);
        return Outcome.of(violated, !doubts.isEmpty() || cases.stream().anyMatch(each -> !each.doubts.isEmpty()));
    }

    public List<Violation> violations() {
        return cases.stream().flatMap(each -> each.violations.stream()).toList();
    }

    public Causes causes() {
        return new Causes(history, violations());
    }

    public Map<Violation, CasePlanned> caseOfEachViolation() {
        Map<Violation, CasePlanned> caseOf = new HashMap<>();
        cases.forEach(each -> each.violations.forEach(violation -> caseOf.put(violation, each.planned)));
        return caseOf;
    }

    public List<CaseVerdict> casesOf(String scenario) {
        return cases.stream()
                .filter(each -> each.planned.scenario().equals(scenario))
                .toList();
    }

    public Outcome outcomeOf(String scenario) {
        return Outcome.worst(casesOf(scenario).stream().map(CaseVerdict::outcome));
    }

    public List<String> scenarios() {
        return cases.stream().map(each -> each.planned.scenario()).distinct().toList();
    }
}
