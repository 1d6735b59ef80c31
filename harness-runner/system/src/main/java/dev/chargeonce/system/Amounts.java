package dev.chargeonce.system;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.plan.Workload;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a flow writes money, and which amounts its orders may have.
 *
 * @param unit that of {@code ${amount}} and {@code ${refund}}
 * @param step in minor units; each order's amount is a multiple of it
 */
public record Amounts(AmountUnit unit, @Nullable String currency, long step) {

    /** The placeholder itself, the same as a text, and the amount in each unit that is known for the currency. */
    public Map<String, Object> placeholders(String name, Amount amount) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put(name, number(unit, amount));
        values.put(name + ".text", unit.write(amount, currency).toPlainString());
        for (AmountUnit each : AmountUnit.values()) {
            if (each == AmountUnit.MINOR || AmountUnit.decimalsOf(currency).isPresent()) {
                values.put(name + "." + each.label(), number(each, amount));
            }
        }
        return values;
    }

    Set<String> namesFor(String name) {
        return placeholders(name, Amount.ZERO).keySet();
    }

    private Number number(AmountUnit in, Amount amount) {
        BigDecimal written = in.write(amount, currency);
        return written.scale() == 0 ? (Number) written.longValueExact() : written;
    }

    /** Whether this share of any amount is a whole number of minor units, or is rounded as released files have it. */
    boolean needsNoRuleFor(int percent) {
        return step * percent % 100 == 0 || (unit == AmountUnit.MINOR && step == Workload.ROUND_STEP);
    }
}
