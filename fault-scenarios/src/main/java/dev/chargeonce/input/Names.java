package dev.chargeonce.input;

import dev.chargeonce.history.Labels;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Looks up a name that a person typed. */
public final class Names {
    private static final int MOST_LISTED = 12;

    private Names() {}

    /** The valid spelling of a name, whatever its letter case. */
    public static Optional<String> find(String typed, Collection<String> valid) {
        return valid.contains(typed)
                ? Optional.of(typed)
                : valid.stream().filter(typed::equalsIgnoreCase).findFirst();
    }

    public static String require(String what, String typed, Collection<String> valid) {
        return find(typed, valid).orElseThrow(() -> new BadInput(unknown(what, typed, valid)));
    }

    /** The constant with this label. */
    public static <E extends Enum<E>> E constant(String what, String typed, Collection<E> valid) {
        List<String> labels = valid.stream().map(Labels::of).toList();
        return List.copyOf(valid).get(labels.indexOf(require(what, typed, labels)));
    }

    public static String unknown(String what, String typed, Collection<String> valid) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        String lower = typed.toLowerCase(Locale.ROOT);
        String advice = valid.stream()
                .min(Comparator.comparing(name -> distance.apply(lower, name.toLowerCase(Locale.ROOT))))
                .map(nearest -> "did you mean '" + nearest + "'?"
                        + (valid.size() > 1 && valid.size() <= MOST_LISTED
                                ? " Valid: " + String.join(", ", valid)
                                : ""))
                .orElse("there are none");
        return "unknown " + what + " '" + typed + "'; " + advice;
    }
}
