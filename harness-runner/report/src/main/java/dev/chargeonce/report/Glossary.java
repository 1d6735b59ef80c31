package dev.chargeonce.report;

import java.util.Locale;
import java.util.ResourceBundle;

/** Plain words for the short names of properties, faults and symptoms. */
public final class Glossary {
    private static final ResourceBundle WORDS = ResourceBundle.getBundle("report.glossary", Locale.ROOT);

    /** A short name, and what it means. */
    record Term(String name, String meaning) {}

    private Glossary() {}

    /** Any other property is an invariant, which the system file names. */
    public static String ofProperty(String name) {
        return lookUp("property." + name, "A rule of the system file holds");
    }

    static Term ofFault(String action) {
        return new Term(action, lookUp("fault." + action, action));
    }

    /** For a symptom as it is stored, such as {@code effect-once/effect-repeated/stock}. */
    public static String titleOf(String symptom) {
        String[] parts = symptom.split("/", 3);
        return parts.length < 2
                ? "Violation"
                : lookUp("symptom." + parts[1], parts[1]) + (parts.length > 2 ? " (" + parts[2] + ")" : "");
    }

    private static String lookUp(String key, String otherwise) {
        return WORDS.containsKey(key) ? WORDS.getString(key) : otherwise;
    }
}
