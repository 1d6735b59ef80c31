package dev.chargeonce.api.step;

import java.util.Set;

/**
 * What the text of one SQL statement touches.
 *
 * @param subject its name as a step, such as {@code insert:payments} or {@code select:inbox}; empty if it has none
 * @param changed the tables that it writes, or whose rows it locks as only a writer may
 */
public record TableAccess(String subject, Set<String> tables, Set<String> changed) {
    /** Of a statement such as BEGIN or SET. */
    public static final TableAccess NONE = new TableAccess("", Set.of(), Set.of());
}
