package dev.chargeonce.shop.messaging;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The wait between attempts at anything that is retried: it doubles up to a cap. */
@ConfigurationProperties("shop.backoff")
public record Backoff(Duration initial, Duration max) {
    private static final int MAX_DOUBLINGS = 20;

    public Duration after(int attempts) {
        Duration wait = initial.multipliedBy(1L << Math.min(Math.max(attempts - 1, 0), MAX_DOUBLINGS));
        return wait.compareTo(max) < 0 ? wait : max;
    }
}
