package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.Amount;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a Checkout Session sells. Its sums are as Stripe counts them.
 *
 * @param items as the session's {@code line_items} shows them
 */
record StripeBasket(String currency, List<ObjectNode> items, long subtotal, long shipping) {
    private static final String SHIPPING = "shipping_options[0][shipping_rate_data][fixed_amount][amount]";
    /** They change the total by what only Stripe's dashboard knows. */
    private static final Pattern UNKNOWABLE = Pattern.compile("discounts\\[.*|.*\\[(tax_rates|shipping_rate)].*");

    static StripeBasket read(StripeAccount account, Call call) {
        for (var field : call.parameters().properties()) {
            if (UNKNOWABLE.matcher(field.getKey()).matches()) {
                throw unknown(account, field.getKey());
            }
        }
        var items = lines(call).stream().map(line -> item(account, line)).toList();
        var currencies = items.stream()
                .map(item -> item.path("currency").asText())
                .distinct()
                .toList();
        if (currencies.size() != 1) {
            throw new IllegalArgumentException("line_items must have at least one item, and all in one currency");
        }
        long subtotal = items.stream()
                .mapToLong(item -> item.path("amount_total").asLong())
                .sum();
        return new StripeBasket(currencies.get(0), items, subtotal, shippingIn(call));
    }

    /** The total of a call that states each price itself. */
    static Optional<Amount> statedIn(Call call) {
        var lines = lines(call);
        long subtotal = lines.stream()
                .mapToLong(line -> times(StripePrices.unitAmount(line.within("price_data")), line))
                .sum();
        return lines.stream()
                .findFirst()
                .map(line -> StripeAmounts.of(subtotal + shippingIn(call), line.required("price_data[currency]")));
    }

    /** To guess a total would put a guess in the ledger. */
    static Refusal unknown(StripeAccount account, String what) {
        account.provider.ledger().unknownRoute("POST", "/v1/checkout/sessions with " + what);
        return new Refusal(StripeErrors.invalid(400, null, "The gateway does not know " + what + "."));
    }

    private static List<Call> lines(Call call) {
        return IntStream.iterate(0, index -> index + 1)
                .mapToObj(index -> call.within("line_items[" + index + "]"))
                .takeWhile(line -> !line.parameters().isEmpty())
                .toList();
    }

    private static long shippingIn(Call call) {
        return call.optional(SHIPPING).isPresent() ? call.whole(SHIPPING) : 0;
    }

    private static ObjectNode item(StripeAccount account, Call line) {
        var price = line.optional("price")
                .map(id -> account.prices.find(id).orElseThrow(() -> unknown(account, "the price " + id)))
                .orElseGet(() -> StripePrices.price(account, line.within("price_data")))
                .json();
        long total = times(new BigDecimal(price.path("unit_amount_decimal").asText()), line);
        var product = price.path("product").asText();
        var item = Json.object()
                .put("id", Tokens.next("li"))
                .put("object", "item")
                .put("amount_discount", 0)
                .put("amount_tax", 0)
                .put("amount_subtotal", total)
                .put("amount_total", total)
                .put("currency", price.path("currency").asText())
                .put(
                        "description",
                        account.products
                                .find(product)
                                .map(found -> found.text("name"))
                                .orElse(product))
                .put("quantity", line.positive("quantity"))
                .putNull("adjustable_quantity");
        item.putObject("metadata");
        return item.set("price", price);
    }

    private static long times(BigDecimal unitAmount, Call line) {
        var total = unitAmount
                .multiply(BigDecimal.valueOf(line.positive("quantity")))
                .setScale(0, RoundingMode.HALF_UP);
        if (total.precision() > 15) {
            throw new IllegalArgumentException("A line item's total is too large");
        }
        return total.longValue();
    }

    long total() {
        return subtotal + shipping;
    }

    Amount amount() {
        return StripeAmounts.of(total(), currency);
    }
}
