package dev.chargeonce.ticketing.jobs;

import java.time.Duration;
import java.time.Instant;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The jobs' timing.
 *
 * @param lease how long a job's lock, or an attempt at a row, keeps others away; also the pause before a retry
 */
@ConfigurationProperties("ticketing")
public record JobSettings(Duration lease) {
    public Instant leaseEnd() {
        return Instant.now().plus(lease);
    }
}
