package dev.chargeonce.system;

import dev.chargeonce.input.Value;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Two requests of a flow that may overlap, and of which either may be refused. They stand in the flow's requests, one
 * after the other.
 *
 * @param index that of the first
 */
public record Race(int index, Instruction first, Instruction second) {

    static Race of(Value at, int index, List<Instruction> two) {
        if (two.size() != 2) {
            throw at.error("a race is of two requests, and this has " + two.size());
        }
        if (two.stream().anyMatch(each -> each instanceof Instruction.Await || each instanceof Instruction.Update)) {
            throw at.error("only requests can race, not an 'await' or a statement");
        }
        if (two.get(0).equals(two.get(1))) {
            throw at.error("the two requests are the same; to send one twice at once, give it 'copies: 2'");
        }
        return new Race(index, two.get(0), two.get(1));
    }

    public boolean has(Instruction instruction) {
        return first.equals(instruction) || second.equals(instruction);
    }

    /** Whether the second can be sent only once the first has been answered. */
    public boolean secondNeedsFirst() {
        return !Collections.disjoint(Flow.capturesOf(List.of(first)), second.placeholders());
    }

    /** Two that differ only in their headers, such as their keys, do the same in either order. */
    public boolean isWorthReversing() {
        boolean alike = first instanceof Instruction.Request one
                && second instanceof Instruction.Request other
                && one.method().equals(other.method())
                && one.address().equals(other.address())
                && Objects.equals(one.body(), other.body())
                && Objects.equals(one.refund(), other.refund());
        return !alike && !secondNeedsFirst();
    }
}
