package dev.chargeonce.explore.tactic;

import java.util.Set;

/**
 * What the running stack allows, beyond what its file says.
 *
 * @param scalable the services of which a second instance can start
 * @param skewable the services whose wall clock can be set
 */
public record Abilities(boolean skipsTime, Set<String> scalable, Set<String> skewable) {
    public static final Abilities NONE = new Abilities(false, Set.of(), Set.of());
}
