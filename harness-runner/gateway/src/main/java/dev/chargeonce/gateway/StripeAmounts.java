package dev.chargeonce.gateway;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import java.math.BigDecimal;
import java.util.Locale;

/** Stripe counts in minor units, but for a few currencies. */
final class StripeAmounts {
    private static final int MOST_DECIMALS = 2;

    private StripeAmounts() {}

    static Amount read(Call call, String name, String currency) {
        var amount = of(call.positive(name), currency);
        boolean tooFine = AmountUnit.decimalsOf(currency).orElse(0) > MOST_DECIMALS
                && amount.units().remainder(BigDecimal.TEN).signum() != 0;
        if (!amount.isWhole() || tooFine) {
            throw new IllegalArgumentException(name + " is finer than Stripe can charge in " + currency);
        }
        return amount;
    }

    static Amount readOr(Call call, String name, String currency, Amount absent) {
        return call.optional(name).isPresent() ? read(call, name, currency) : absent;
    }

    static Amount of(long number, String currency) {
        return unitOf(currency).read(BigDecimal.valueOf(number), currency);
    }

    static BigDecimal write(Amount amount, String currency) {
        return Json.plain(unitOf(currency).write(amount, currency));
    }

    private static AmountUnit unitOf(String currency) {
        return switch (currency.toUpperCase(Locale.ROOT)) {
            case "ISK", "UGX" -> AmountUnit.HUNDREDTHS;
            case "MGA" -> AmountUnit.MAJOR;
            default -> AmountUnit.MINOR;
        };
    }
}
