package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * How one provider delivers its webhooks.
 *
 * @param retryGaps the wait after each failed attempt; after the last one's retry, it gives up
 */
record WebhookRules(List<Duration> retryGaps, Duration timeout, Signer signer) {
    interface Signer {
        /** The headers of one attempt. */
        Map<String, String> sign(String eventId, String body, Instant now);
    }

    /** Gaps that start at one minute. */
    static List<Duration> growingGaps(int factor, int retries) {
        return Stream.iterate(Duration.ofMinutes(1), gap -> gap.multipliedBy(factor))
                .limit(retries)
                .toList();
    }

    static byte[] hmacSha256(byte[] key, String text) {
        try {
            var mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException("Every JDK has HmacSHA256", impossible);
        }
    }
}
