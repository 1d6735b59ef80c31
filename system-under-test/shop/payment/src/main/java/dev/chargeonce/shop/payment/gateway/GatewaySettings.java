package dev.chargeonce.shop.payment.gateway;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How to reach the gateway.
 *
 * @param url has no default, so that a forgotten setting cannot reach a real provider
 * @param siteUrl where a customer's browser finds this service
 */
@ConfigurationProperties("shop.gateway")
@Validated
public record GatewaySettings(
        @NotNull URI url,
        @NotBlank String secretKey,
        @Nullable String webhookSecret,
        String currency,
        URI siteUrl,
        Duration connectTimeout,
        Duration readTimeout) {}
