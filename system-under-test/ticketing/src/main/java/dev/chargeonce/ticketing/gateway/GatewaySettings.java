package dev.chargeonce.ticketing.gateway;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/** Where the gateway is. The URL has no default, so that a forgotten setting cannot reach the real one. */
@Validated
@ConfigurationProperties("ticketing.gateway")
record GatewaySettings(@NotNull URI url, @NotBlank String secretKey, String currency, Duration timeout) {}
