package dev.chargeonce.shop.order.saga;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The saga's settings.
 *
 * @param deadline how long an order may stay PENDING before it is undone
 * @param cancellationFeePercent what the shop keeps when a customer cancels a paid order
 */
@ConfigurationProperties("shop.order")
public record SagaSettings(Duration deadline, Duration deadlineCheckInterval, int cancellationFeePercent) {}
