package dev.chargeonce.verdict;

import dev.chargeonce.history.Event.FaultEnded;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.RealTime;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The faults of one interval of a soak, each from when it struck until the orders that it touched had taken their last step.
 * A fault of one message touches only its own order. An outage also touches the others that were under way.
 */
public final class FaultSpans {
    /** Whether the time after a fault says something about that fault. */
    public enum Recovered {
        ALONE,
        /** Another outage, or the recovery from one, may have held up the same orders. */
        BESIDE_AN_OUTAGE,
        /** Its own order was still not final when the interval ended. */
        NEVER
    }

    /**
     * Moments are in real time.
     *
     * @param what the fault as it fired, with the step that set it off
     * @param recoveryMs counted from {@code untilMs}
     */
    public record Span(
            long fromMs,
            long untilMs,
            long recoveryMs,
            Recovered recovered,
            String action,
            String target,
            String what,
            boolean outage) {}

    private record Struck(Story story, FaultFired fired, long fromMs, FaultEnded ended, long recoveredMs) {
        boolean overlaps(Struck other) {
            return fromMs < other.recoveredMs && other.fromMs < recoveredMs;
        }
    }

    private final History history;
    private final List<LongSummaryStatistics> livesOfBystanders;

    private FaultSpans(History history) {
        this.history = history;
        this.livesOfBystanders = history.stories().stream()
                .filter(story -> story.all(FaultFired.class).isEmpty())
                .map(FaultSpans::lifeOf)
                .toList();
    }

    static List<Span> in(History interval) {
        return new FaultSpans(interval).spans();
    }

    private List<Span> spans() {
        List<Struck> all = new ArrayList<>();
        for (Story story : history.stories()) {
            List<Integer> seen = new ArrayList<>();
            for (FaultFired fired : story.all(FaultFired.class)) {
                if (!seen.contains(fired.fault())) {
                    seen.add(fired.fault());
                    all.add(struck(story, fired));
                }
            }
        }
        all.sort(Comparator.comparingLong(Struck::fromMs));
        RealTime real = new RealTime(history);
        return all.stream().map(each -> span(each, all, real)).toList();
    }

    private Struck struck(Story story, FaultFired fired) {
        // A hold is recorded as fired only when it is over, but began with its step.
        long fromMs = story.stepStruckBy(fired)
                .filter(step -> step.endMs() >= fired.atMs() - 1)
                .map(step -> Math.min(step.atMs(), fired.atMs()))
                .orElse(fired.atMs());
        // An older history, or one that was cut short, does not say when a fault ended.
        FaultEnded ended = story.all(FaultEnded.class).stream()
                .filter(end -> end.fault() == fired.fault())
                .findFirst()
                .orElseGet(() -> new FaultEnded(fired.atMs(), story.key(), fired.fault(), true, "unknown"));
        Stream<LongSummaryStatistics> others = livesOfBystanders.stream()
                .filter(life -> ended.outage() && life.getMin() <= ended.atMs() && life.getMax() >= fromMs);
        long recoveredMs = Stream.concat(Stream.of(lifeOf(story)), others)
                .mapToLong(LongSummaryStatistics::getMax)
                .reduce(ended.atMs(), Math::max);
        return new Struck(story, fired, fromMs, ended, recoveredMs);
    }

    private Span span(Struck fault, List<Struck> all, RealTime real) {
        Story story = fault.story;
        boolean stuck =
                story.last(RoundEnded.class).flatMap(story::statusIfNotFinalAt).isPresent();
        // Two faults of one case hold up the same order, whatever their reach.
        boolean shared = all.stream()
                .anyMatch(other -> !other.equals(fault)
                        && (other.ended.outage() || other.story.key().equals(story.key()))
                        && other.overlaps(fault));
        Optional<Step> step = story.stepStruckBy(fault.fired);
        return new Span(
                real.of(fault.fromMs),
                real.of(fault.ended.atMs()),
                fault.recoveredMs - fault.ended.atMs(),
                stuck ? Recovered.NEVER : shared ? Recovered.BESIDE_AN_OUTAGE : Recovered.ALONE,
                history.caseNamed(story.opened().caseName()).actions().get(fault.fired.fault()),
                fault.ended.target(),
                step.map(struck -> struck.name() + ": ").orElse("") + fault.fired.description(),
                fault.ended.outage());
    }

    private static LongSummaryStatistics lifeOf(Story story) {
        return story.all(Step.class).stream().mapToLong(Step::atMs).summaryStatistics();
    }
}
