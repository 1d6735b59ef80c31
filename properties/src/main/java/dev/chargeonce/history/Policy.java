package dev.chargeonce.history;

import java.util.List;
import java.util.Optional;

/** What a team's build asks of a run: properties that must be checked, and findings that it lives with for now. */
public record Policy(List<String> requiredProperties, List<Known> known) {
    public static final Policy NONE = new Policy(List.of(), List.of());

    /** The case and the claim are regular expressions. */
    public record Known(List<String> properties, String inCase, String claim, String until, String why) {}

    public Optional<Known> covering(String property, String caseName, String claim) {
        return known.stream()
                .filter(entry -> entry.properties.contains(property)
                        && caseName.matches(entry.inCase)
                        && claim.matches(entry.claim))
                .findFirst();
    }
}
