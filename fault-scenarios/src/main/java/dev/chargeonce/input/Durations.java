package dev.chargeonce.input;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code 500ms}, {@code 5s}, {@code 8h} or {@code PT5S}. */
public final class Durations {
    private static final Pattern SHORT = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) *(ms|s|m|h)");
    private static final Map<String, Long> MS_PER_UNIT = Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L);
    private static final int MOST_HOURS = 24;

    private Durations() {}

    public static Duration ofOption(String option, String text) {
        try {
            return parse(text);
        } catch (BadInput e) {
            throw new BadInput(option + ": " + e.getMessage(), e);
        }
    }

    static Duration parse(String typed) {
        String text = typed.strip();
        Matcher form = SHORT.matcher(text.toLowerCase(Locale.ROOT));
        try {
            Duration duration = form.matches()
                    ? Duration.ofMillis(Math.round(
                            Double.parseDouble(form.group(1)) * requireNonNull(MS_PER_UNIT.get(form.group(2)))))
                    : Duration.parse(text);
            if (duration.isNegative() || duration.compareTo(Duration.ofHours(MOST_HOURS)) > 0) {
                throw new BadInput("a duration must be between 0s and " + MOST_HOURS + "h, not '" + text + "'");
            }
            return duration;
        } catch (DateTimeParseException e) {
            throw new BadInput("expected a duration with its unit, such as 500ms, 5s or PT5S, not '" + text + "'", e);
        }
    }
}
