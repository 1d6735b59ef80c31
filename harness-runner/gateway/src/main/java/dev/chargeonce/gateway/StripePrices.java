package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.history.AmountUnit;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;

/** Products and their prices, as far as a Checkout Session needs them. */
final class StripePrices {
    private static final class Product extends StripeObject {
        Product(Call call, Instant created) {
            super("product", call.optional("id").orElseGet(() -> Tokens.next("prod")), created);
            fields.put("name", call.required("name")).put("updated", created.getEpochSecond());
            update(call, "description");
        }

        @Override
        ObjectNode complete(ObjectNode stored) {
            stored.putArray("images");
            stored.putArray("marketing_features");
            return Json.withNulls(
                    stored.put("active", true).put("type", "service"), "package_dimensions shippable tax_details url");
        }
    }

    private static final class Price extends StripeObject {
        Price(Call call, String product, Instant created) {
            super("price", Tokens.next("price"), created);
            fields.put("currency", call.required("currency").toLowerCase(Locale.ROOT))
                    .put("unit_amount_decimal", unitAmount(call).toPlainString())
                    .put("product", product);
            update(call, "lookup_key", "nickname");
        }

        @Override
        ObjectNode complete(ObjectNode stored) {
            var amount = new BigDecimal(stored.path("unit_amount_decimal").asText());
            stored.put("unit_amount", amount.scale() == 0 ? amount : null)
                    .put("active", true)
                    .put("billing_scheme", "per_unit")
                    .put("type", "one_time");
            return Json.withNulls(stored, "custom_unit_amount recurring tax_behavior tiers_mode transform_quantity");
        }
    }

    private StripePrices() {}

    /** As Stripe counts it. A price for one unit may have a fraction. */
    static BigDecimal unitAmount(Call price) {
        return price.optional("unit_amount_decimal")
                .map(text -> AmountUnit.number(text)
                        .filter(number -> number.signum() >= 0)
                        .map(Json::plain)
                        .orElseThrow(() ->
                                new IllegalArgumentException("unit_amount_decimal must be a number, not " + text)))
                .orElseGet(() -> BigDecimal.valueOf(price.whole("unit_amount")));
    }

    static StripeObject product(StripeAccount account, Call call) {
        return account.products.add(new Product(call, account.provider.now()));
    }

    static StripeObject price(StripeAccount account, Call call) {
        var product = call.optional("product")
                .orElseGet(() -> product(account, call.within("product_data")).id());
        return new Price(call, product, account.provider.now());
    }
}
