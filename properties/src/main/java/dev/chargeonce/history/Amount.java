package dev.chargeonce.history;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Money, counted in the minor unit that ISO 4217 gives its currency: 12.30 USD is 1230. It is never rounded, so 12.305 USD is
 * 1230.5, and equals no price.
 */
public record Amount(@JsonValue BigDecimal units) implements Comparable<Amount> {

    public static final Amount ZERO = new Amount(0);

    /** Equal amounts get one scale, as BigDecimal tells 12.3 from 12.30. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Amount {
        if (!AmountUnit.isOfSaneSize(units)) {
            throw new IllegalArgumentException(units + " has too many digits for an amount");
        }
        units = units.scale() == 0
                ? units
                : units.setScale(Math.max(0, units.stripTrailingZeros().scale()));
    }

    public Amount(long units) {
        this(BigDecimal.valueOf(units));
    }

    public static Amount sum(Collection<Amount> amounts) {
        return amounts.stream().reduce(ZERO, Amount::plus);
    }

    public Amount plus(Amount other) {
        return new Amount(units.add(other.units));
    }

    public Amount minus(Amount other) {
        return new Amount(units.subtract(other.units));
    }

    public boolean isZero() {
        return units.signum() == 0;
    }

    public boolean isPositive() {
        return units.signum() > 0;
    }

    /** Whether it can be paid: it has no part of a minor unit. */
    public boolean isWhole() {
        return units.scale() == 0;
    }

    @Override
    public int compareTo(Amount other) {
        return units.compareTo(other.units);
    }

    @Override
    public String toString() {
        return grouped(units);
    }

    /** As people write it: "12.30 USD". With no currency, or one that has no decimals, it is only the number. */
    public String in(@Nullable String currency) {
        return AmountUnit.decimalsOf(currency).orElse(0) == 0
                ? toString()
                : grouped(AmountUnit.MAJOR.write(this, currency)) + " " + currency;
    }

    private static String grouped(BigDecimal number) {
        return String.format(Locale.ROOT, "%,." + number.scale() + "f", number);
    }
}
