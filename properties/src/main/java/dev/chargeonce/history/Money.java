package dev.chargeonce.history;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An amount as people read it: "12.30 USD" or "8,210 KRW". With no currency it is only the number. */
public record Money(Amount amount, @Nullable String currency) {

    /** In the order's currency: that of its flow, or else the only one that its ledger entries and rows state. */
    public static Money of(Story order, Amount amount) {
        List<String> seen = order.currencies();
        String stated = order.opened().currency();
        return new Money(amount, stated == null && seen.size() == 1 ? seen.get(0) : stated);
    }

    /** A ledger entry is in its own currency, which may not be the order's. */
    public static Money of(Story order, Event.Money entry) {
        return entry.currency() == null ? of(order, entry.amount()) : new Money(entry.amount(), entry.currency());
    }

    /** Reads as "16,420 KRW + 12.30 USD", as different currencies cannot be added, or as "0". */
    public static String total(Collection<Money> amounts) {
        Map<String, Amount> sums = new TreeMap<>();
        amounts.forEach(each -> sums.merge(each.code(), each.amount, Amount::plus));
        return sums.isEmpty()
                ? "0"
                : sums.entrySet().stream()
                        .map(sum -> new Money(sum.getValue(), sum.getKey()).toString())
                        .collect(joining(" + "));
    }

    private String code() {
        return Objects.requireNonNullElse(currency, "").toUpperCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return AmountUnit.decimalsOf(currency).orElse(0) > 0 ? amount.in(code()) : (amount + " " + code()).strip();
    }
}
