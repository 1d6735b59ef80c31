package dev.chargeonce.verdict;

import dev.chargeonce.history.Labels;
import java.util.Comparator;
import java.util.stream.Stream;

/** A verdict's rank, lowest first. */
public enum Outcome {
    HELD,
    INCONCLUSIVE,
    VIOLATED;

    public static Outcome of(boolean violated, boolean doubted) {
        return violated ? VIOLATED : doubted ? INCONCLUSIVE : HELD;
    }

    public static Outcome worst(Stream<Outcome> outcomes) {
        return outcomes.max(Comparator.naturalOrder()).orElse(INCONCLUSIVE);
    }

    public String label() {
        return Labels.of(this);
    }
}
