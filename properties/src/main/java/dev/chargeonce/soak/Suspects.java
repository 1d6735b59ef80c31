package dev.chargeonce.soak;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Causes;
import dev.chargeonce.verdict.Judgement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The cases of a soak that may have brought a finding about. There are none if it shows with no fault.
 *
 * @param struckMeanwhile the others that were under way before one of its orders had taken its last step
 */
public record Suspects(List<CasePlanned> brokeTheirOwnOrder, List<CasePlanned> struckMeanwhile) {
    private static final int MOST_OF_EACH = 12;

    public static Suspects of(List<Violation> finding, Judgement soak) {
        Map<Violation, CasePlanned> caseOf = soak.caseOfEachViolation();
        if (finding.stream()
                .anyMatch(each -> requireNonNull(caseOf.get(each)).actions().isEmpty())) {
            return new Suspects(List.of(), List.of());
        }
        Causes causes = soak.causes();
        List<CasePlanned> own = finding.stream()
                .filter(causes::isFromOwnFault)
                .map(each -> requireNonNull(caseOf.get(each)))
                .distinct()
                .limit(MOST_OF_EACH)
                .toList();
        List<CasePlanned> fired = soak.cases().stream()
                .filter(each -> each.fired() && !each.planned().actions().isEmpty())
                .map(Judgement.CaseVerdict::planned)
                .toList();
        return new Suspects(
                own,
                finding.stream()
                        .flatMap(each -> Stream.concat(
                                Stream.of(requireNonNull(caseOf.get(each))), during(each, soak.history(), fired)))
                        .filter(planned -> !own.contains(planned))
                        .distinct()
                        .limit(MOST_OF_EACH)
                        .toList());
    }

    /** With no order to go by, the latest before the violation was seen come first. */
    private static Stream<CasePlanned> during(Violation violation, History history, List<CasePlanned> fired) {
        if (violation.key() == null) {
            return fired.stream()
                    .filter(planned -> planned.atMs() <= violation.atMs())
                    .sorted(Comparator.comparingLong(CasePlanned::atMs).reversed());
        }
        var life = history.story(violation.key()).all(Step.class).stream()
                .mapToLong(Step::atMs)
                .summaryStatistics();
        return fired.stream().filter(planned -> planned.atMs() >= life.getMin() && planned.atMs() <= life.getMax());
    }
}
