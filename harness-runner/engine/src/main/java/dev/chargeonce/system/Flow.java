package dev.chargeonce.system;

import dev.chargeonce.history.Standing;
import java.util.List;
import java.util.Map;

/**
 * One way for an order to go.
 *
 * @param values the flow's own placeholders
 * @param setup makes the key's own things, before any fault is armed
 * @param order the request, among {@code requests}, that places the order
 */
public record Flow(
        String name,
        Standing expected,
        Map<String, Object> values,
        List<Instruction> setup,
        List<Instruction> requests,
        Instruction.Request order) {}
