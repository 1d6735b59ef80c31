package dev.chargeonce.report;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.verdict.Judgement;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** What a report says of the run's clock. An older history says nothing of it. */
final class ClockRemarks {
    /** A nightly job has had its turn by then, and a key that lasts a day has expired. */
    private static final Duration A_WHOLE_WATCH = Duration.ofHours(25);

    private ClockRemarks() {}

    static Optional<String> sentence(History history) {
        Optional<String> real = history.all(Event.ClockUsed.class).stream()
                .flatMap(used -> Stream.ofNullable(used.whyRealTime()))
                .findFirst()
                .map(why -> "On real time, as " + why + ".");
        long watchedMs = watchedMs(history);
        return watchedMs == 0 ? real : Optional.of("Watched " + rounded(watchedMs) + " more of the system's time.");
    }

    /** How much of the system's time the run covered, if it skipped any to speak of. */
    static Optional<String> systemTime(Judgement.Totals totals) {
        return Optional.of(rounded(totals.systemMs())).filter(any -> totals.systemMs() - totals.lengthMs() >= 1_000);
    }

    static Optional<String> notChecked(History history) {
        long watchedMs = watchedMs(history);
        return Optional.of("what comes later than " + (watchedMs == 0 ? "the quiet time" : rounded(watchedMs)))
                .filter(any -> !history.all(Event.ClockUsed.class).isEmpty() && watchedMs < A_WHOLE_WATCH.toMillis());
    }

    private static long watchedMs(History history) {
        return history.all(Event.Watched.class).stream()
                .mapToLong(Event.Watched::forMs)
                .max()
                .orElse(0);
    }

    private static String rounded(long ms) {
        return Pages.seconds(ms / 1e3).replaceFirst(" 0 (s|min)$", "");
    }
}
