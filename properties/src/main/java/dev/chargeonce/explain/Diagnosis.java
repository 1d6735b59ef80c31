package dev.chargeonce.explain;

import dev.chargeonce.history.Event.Step;
import java.util.List;
import java.util.stream.Stream;

/**
 * A mistake that one order's history shows.
 *
 * @param conduct what the service did, as the rest of a sentence that begins with its name
 * @param steps those whose code is worth reading, the most telling first
 */
public record Diagnosis(Mistake mistake, String service, String conduct, List<Step> steps) {
    static Diagnosis at(Step step, Mistake mistake, String conduct, Step... others) {
        return new Diagnosis(
                mistake,
                step.name().service(),
                conduct,
                Stream.concat(Stream.of(step), Stream.of(others)).toList());
    }

    public String sentence() {
        return service + " " + conduct + ".";
    }

    boolean agreesWith(Diagnosis other) {
        return mistake == other.mistake && service.equals(other.service);
    }
}
