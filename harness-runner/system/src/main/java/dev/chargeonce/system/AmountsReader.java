package dev.chargeonce.system;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.plan.Workload;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code amounts}, and each {@code unit} that departs from it. A unit is never worked out from a number. */
final class AmountsReader {
    private static final int LARGEST_STEP = 100_000;
    private static final int LARGEST_FEE = 1_999;

    private final Optional<Value> unit;
    private final Optional<Value> step;

    /** Of each flow that has been read. */
    private final Map<String, Optional<String>> currencies = new LinkedHashMap<>();

    AmountsReader(Optional<Value> amounts) {
        Optional<Fields> fields = amounts.filter(Value::isMapping).map(value -> value.fields("unit", "step"));
        this.unit = fields.isPresent() ? fields.get().find("unit") : amounts;
        this.step = fields.flatMap(given -> given.find("step"));
    }

    Amounts ofFlow(String name, Fields flow, @Nullable String currency) {
        currencies.put(name, Optional.ofNullable(currency));
        AmountUnit own = unit.map(value -> unitFor(value, name, currency)).orElse(AmountUnit.MINOR);
        boolean sendsDecimals = own == AmountUnit.MAJOR
                || Stream.of("setup", "requests")
                        .flatMap(part -> flow.find(part).stream())
                        .flatMap(Value::scalars)
                        .anyMatch(text -> Placeholders.in(text.text()).contains("amount.major"));
        // With three decimals the last stays 0, as card networks carry only two.
        long usual = sendsDecimals && AmountUnit.decimalsOf(currency).orElse(0) == 2 ? 1 : Workload.ROUND_STEP;
        return new Amounts(
                own,
                currency,
                step.map(value -> minorUnits(value, own, currency, 1, LARGEST_STEP))
                        .orElse(usual));
    }

    Flow.Price price(Value price, String flow, Amounts amounts) {
        if (!price.isMapping()) {
            return new Flow.Price(price.place(), price.text(), unit.isPresent() ? amounts.unit() : null);
        }
        Fields fields = price.fields("amount", "unit");
        return new Flow.Price(
                price.place(), fields.get("amount").text(), unitFor(fields.get("unit"), flow, amounts.currency()));
    }

    static Instruction.RefundDue refund(Value value, Amounts amounts, boolean clientStatesIt) {
        Fields refund = value.fields("percent", "less", "rounding");
        int percent = refund.find("percent").map(given -> given.number(1, 100)).orElse(100);
        Optional<RoundingMode> rounding = refund.find("rounding")
                .map(mode -> mode.constant(
                        "rounding",
                        List.of(
                                RoundingMode.DOWN,
                                RoundingMode.UP,
                                RoundingMode.HALF_UP,
                                RoundingMode.HALF_DOWN,
                                RoundingMode.HALF_EVEN)));
        if (rounding.isEmpty() && !clientStatesIt && !amounts.needsNoRuleFor(percent)) {
            throw value.error(
                    percent + "% of an amount may not be a whole number of minor units; say how the system rounds"
                            + " the refund, with 'rounding': down, up, half-up, half-down or half-even");
        }
        return new Instruction.RefundDue(
                percent,
                new Amount(refund.find("less")
                        .map(fee -> minorUnits(fee, amounts.unit(), amounts.currency(), 0, LARGEST_FEE))
                        .orElse(0L)),
                rounding.orElse(RoundingMode.DOWN));
    }

    /** The unit of a query or a route, which serves every flow. Missing if the file states none. */
    Optional<AmountUnit> unitOf(Fields owner) {
        return owner.find("unit").or(() -> unit).map(value -> {
            currencies.forEach((flow, currency) -> unitFor(value, flow, currency.orElse(null)));
            return unitIn(value);
        });
    }

    /** What a call that states no currency is in: the one that all flows have, if they have the same. */
    Optional<String> onlyCurrency() {
        return currencies.values().stream().distinct().count() == 1
                ? currencies.values().iterator().next()
                : Optional.empty();
    }

    private static AmountUnit unitIn(Value value) {
        return value.constant("unit", EnumSet.allOf(AmountUnit.class));
    }

    private static AmountUnit unitFor(Value value, String flow, @Nullable String currency) {
        AmountUnit read = unitIn(value);
        if (read != AmountUnit.MINOR && AmountUnit.decimalsOf(currency).isEmpty()) {
            throw value.error("the unit '" + read.label() + "' depends on the currency's decimals, but "
                    + (currency == null
                            ? "the flow '" + flow + "' has no 'currency'"
                            : "ISO 4217 gives none for " + currency + ", the currency of the flow '" + flow + "'"));
        }
        return read;
    }

    private static long minorUnits(Value value, AmountUnit in, @Nullable String currency, long least, long most) {
        Function<Long, String> written =
                units -> in.write(new Amount(units), currency).toPlainString();
        return AmountUnit.number(value.text())
                .map(number -> in.read(number, currency))
                .filter(amount -> amount.isWhole()
                        && amount.compareTo(new Amount(least)) >= 0
                        && amount.compareTo(new Amount(most)) <= 0)
                .orElseThrow(() -> value.error("expected "
                        + (in == AmountUnit.MINOR ? "a whole number" : "a multiple of " + written.apply(1L)) + " from "
                        + written.apply(least) + " to " + written.apply(most) + ", not '"
                        + value.text().strip() + "'"))
                .units()
                .longValueExact();
    }
}
