package dev.chargeonce.shop.payment.calls;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The worker's settings.
 *
 * @param lease how long an attempt may last before another begins; longer than the gateway's timeouts
 * @param concurrency the most calls that one instance has in flight
 */
@ConfigurationProperties("shop.worker")
public record CallSettings(Duration pollInterval, Duration lease, int concurrency) {}
