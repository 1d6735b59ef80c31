package dev.chargeonce.shop.messaging.outbox;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The relay's settings.
 *
 * @param lease how long a claim may last before the watchdog frees it; longer than the producer's delivery timeout
 */
@ConfigurationProperties("shop.outbox")
public record OutboxSettings(Duration pollInterval, Duration lease, int batchSize) {}
