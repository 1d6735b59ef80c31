package dev.chargeonce.history;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.Locale;

/** Money in the currency's smallest unit. */
public record Amount(@JsonValue long units) implements Comparable<Amount> {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Amount {}

    public static Amount sum(Collection<Amount> amounts) {
        return new Amount(amounts.stream().mapToLong(Amount::units).sum());
    }

    /** Reads as "4,200 + 4,200", or "nothing". */
    public static String list(Collection<Amount> amounts) {
        return amounts.isEmpty()
                ? "nothing"
                : amounts.stream().map(Amount::toString).collect(joining(" + "));
    }

    @Override
    public int compareTo(Amount other) {
        return Long.compare(units, other.units);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d", units);
    }
}
