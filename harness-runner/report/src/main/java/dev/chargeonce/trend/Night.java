package dev.chargeonce.trend;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.chargeonce.input.Names;
import dev.chargeonce.properties.StoredSymptoms;
import dev.chargeonce.verdict.Outcome;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The little that a trend needs of one run, or of the shards of one. This is the format of {@code nights.json}. Fields
 * that may be empty are missing from older files.
 *
 * @param subject the same for nights whose findings can be compared
 * @param recoverySeconds the longest median among the kinds of fault; 0 outside a soak
 * @param pages the {@code report.html} of each shard; in the file, as seen from its folder
 * @param heldCases the cases that held; in the file, only those that some finding came from
 */
public record Night(
        String began,
        String subject,
        String verdict,
        String commit,
        long seed,
        int shards,
        long keys,
        double seconds,
        double recoverySeconds,
        List<Symptom> findings,
        List<String> doubts,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> pages,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> heldCases) {

    /**
     * One finding of the night.
     *
     * @param symptom the same for the same finding on any night
     * @param explanation its cost, cause and fix, in sentences
     * @param caseName the case that showed it, without what differs from night to night
     * @param page the index of its shard's page
     * @param number its number on that page; 0 if that is not known
     */
    public record Symptom(
            String symptom,
            String property,
            String claim,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String explanation,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String caseName,
            @JsonSetter(nulls = Nulls.AS_EMPTY) int page,
            @JsonSetter(nulls = Nulls.AS_EMPTY) int number) {
        public Symptom {
            symptom = StoredSymptoms.migrate(property, symptom, claim);
        }
    }

    public Outcome outcome() {
        return Names.constant("verdict", verdict, List.of(Outcome.values()));
    }

    /** The same for a run that is given again, though it has moved or an older release stored less of it. */
    List<Object> identity() {
        return List.of(began, subject, verdict, seed, keys, seconds);
    }

    /**
     * Whether this night would have shown a finding of its subject. Named scenarios try the same each time, while a soak or
     * an exploration may never have come to the fault.
     */
    boolean tests(Symptom finding) {
        boolean triesAll = subject.startsWith("run ");
        return doubts.isEmpty()
                && outcome() != Outcome.INCONCLUSIVE
                && (triesAll || heldCases.contains(finding.caseName));
    }

    Night keepingCases(Set<String> wanted) {
        return with(pages, heldCases.stream().filter(wanted::contains).toList());
    }

    Night withPagesAt(UnaryOperator<String> moved) {
        return with(pages.stream().map(moved).toList(), heldCases);
    }

    private Night with(List<String> otherPages, List<String> otherCases) {
        return new Night(
                began,
                subject,
                verdict,
                commit,
                seed,
                shards,
                keys,
                seconds,
                recoverySeconds,
                findings,
                doubts,
                otherPages,
                otherCases);
    }
}
