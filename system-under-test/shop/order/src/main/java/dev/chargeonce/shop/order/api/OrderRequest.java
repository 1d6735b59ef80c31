package dev.chargeonce.shop.order.api;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/**
 * A customer's wish to buy.
 *
 * @param paymentMethod Stripe's payment method, or Toss's payment key
 * @param checkoutId with Toss, the order id that the client gave to the checkout
 */
public record OrderRequest(
        @NotBlank @Size(max = 100) String customer,
        @NotBlank @Size(max = 100) String sku,
        @Min(1) @Max(1000) int quantity,
        @NotBlank @Size(max = 500) String address,
        @NotBlank @Size(max = 200) String paymentMethod,
        @Size(min = 6, max = 64) @Nullable String checkoutId) {}
