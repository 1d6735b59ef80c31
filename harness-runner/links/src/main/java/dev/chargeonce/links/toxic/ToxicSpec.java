package dev.chargeonce.links.toxic;

import java.util.Map;

/**
 * A toxic as the control API describes it.
 *
 * @param upstream whether it acts on the bytes from the client, rather than those to it
 * @param toxicity the chance that it applies to a connection
 */
public record ToxicSpec(String name, ToxicType type, boolean upstream, double toxicity, Map<String, Long> attributes) {
    public ToxicSpec {
        attributes = Map.copyOf(attributes);
    }

    public long attribute(String attribute) {
        return attributes.getOrDefault(attribute, 0L);
    }
}
