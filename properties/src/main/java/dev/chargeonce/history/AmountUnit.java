package dev.chargeonce.history;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a number counts where money is written down. It is always stated, and never guessed from the number. */
public enum AmountUnit {
    /** 1230 for 12.30 USD, 500 for 500 JPY, and 1500 for 1.5 KWD. */
    MINOR,
    /** 12.30, 500 and 1.500. */
    MAJOR,
    /** 1230, 50000 and 150: two decimals, whatever the currency. */
    HUNDREDTHS;

    /** More than any double has when it is written out. Arithmetic on 1e999999999 would not end. */
    private static final int MOST_DIGITS = 400;

    private static final Map<String, Integer> DECIMALS = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

    /** The number that a text is, exactly. */
    public static Optional<BigDecimal> number(String text) {
        try {
            return Optional.of(new BigDecimal(text.strip())).filter(AmountUnit::isOfSaneSize);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    static boolean isOfSaneSize(BigDecimal number) {
        return number.precision() <= MOST_DIGITS && Math.abs((long) number.scale()) <= MOST_DIGITS;
    }

    /** Missing if ISO 4217 does not have the currency, or gives it no minor unit, as with gold. */
    public static Optional<Integer> decimalsOf(@Nullable String currency) {
        return Optional.ofNullable(currency).map(code -> DECIMALS.get(code.toUpperCase(Locale.ROOT)));
    }

    /**
     * The amount that a number in this unit stands for.
     *
     * @throws IllegalArgumentException if that takes the currency's decimals, and they are not known
     */
    public Amount read(BigDecimal number, @Nullable String currency) {
        return new Amount(number.movePointRight(placesAboveMinor(currency)));
    }

    /** The reverse of {@link #read}, with as many decimals as the unit has. */
    public BigDecimal write(Amount amount, @Nullable String currency) {
        return amount.units().movePointLeft(placesAboveMinor(currency));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private int placesAboveMinor(@Nullable String currency) {
        if (this == MINOR) {
            return 0;
        }
        int decimals = decimalsOf(currency)
                .orElseThrow(() -> new IllegalArgumentException(
                        currency == null
                                ? "an amount in the unit '" + label() + "' needs a currency"
                                : "ISO 4217 gives no minor unit for the currency " + currency));
        return this == MAJOR ? decimals : decimals - 2;
    }
}
