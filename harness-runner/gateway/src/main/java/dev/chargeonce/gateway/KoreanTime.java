package dev.chargeonce.gateway;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Times as Toss writes them. PortOne reads them alike. */
final class KoreanTime {
    private static final ZoneOffset KOREA = ZoneOffset.ofHours(9);
    private static final DateTimeFormatter IN_WEBHOOKS = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT)
            .withZone(KOREA);

    private KoreanTime() {}

    static String format(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).atOffset(KOREA).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
    }

    /** Unlike Toss's other times, it has no offset. */
    static String formatForWebhook(Instant time) {
        return IN_WEBHOOKS.format(time);
    }

    /** A time with no offset is Korea's. */
    static Instant parse(String text) {
        try {
            return Instant.from(DateTimeFormatter.ISO_DATE_TIME.withZone(KOREA).parse(text));
        } catch (DateTimeException malformed) {
            throw new IllegalArgumentException(text + " is no date and time in ISO 8601", malformed);
        }
    }
}
