package dev.chargeonce.history;

import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;

/** A length of the system's time, for people. A run that skips time has steps that are hours apart. */
public final class Elapsed {
    private static final long MINUTE_MS = 60_000;

    private Elapsed() {}

    /** Whether a bare count of milliseconds still reads well. */
    public static boolean isShort(long ms) {
        return Math.abs(ms) < MINUTE_MS;
    }

    /** Reads as "4200 ms", "20 min" or "24 h 3 min 0.312 s". Nothing is rounded off, as steps may be a millisecond apart. */
    public static String of(long ms) {
        if (isShort(ms)) {
            return ms + " ms";
        }
        Duration time = Duration.ofMillis(Math.abs(ms));
        StringJoiner parts = new StringJoiner(" ", ms < 0 ? "-" : "", "");
        if (time.toHours() > 0) {
            parts.add(time.toHours() + " h");
        }
        if (time.toMinutesPart() > 0) {
            parts.add(time.toMinutesPart() + " min");
        }
        if (time.toMillisPart() > 0) {
            parts.add(String.format(Locale.ROOT, "%d.%03d s", time.toSecondsPart(), time.toMillisPart()));
        } else if (time.toSecondsPart() > 0) {
            parts.add(time.toSecondsPart() + " s");
        }
        return parts.toString();
    }

    public static String of(Duration length) {
        return of(length.toMillis());
    }
}
