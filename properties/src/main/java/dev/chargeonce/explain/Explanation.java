package dev.chargeonce.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A finding in plain words.
 *
 * @param harm what happened to one customer, and to how many in all
 * @param service the one that went wrong; missing if the history does not show it
 * @param diagnosis missing if the evidence fits no known mistake
 * @param difference where the order parts from a good one
 */
public record Explanation(
        String harm,
        Optional<String> service,
        Optional<Diagnosis> diagnosis,
        Optional<String> difference,
        Optional<Source> source) {
    /** The same in the terminal, JUnit, the pages and the summary. */
    public List<String> sentences() {
        List<String> sentences = new ArrayList<>(List.of(harm));
        diagnosis.ifPresentOrElse(
                found -> sentences.add(found.sentence() + " " + found.mistake().fix()),
                () -> sentences.add("The evidence fits none of the common mistakes."
                        + difference.map(text -> " " + text).orElse("")));
        return sentences;
    }
}
