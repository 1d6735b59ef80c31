package dev.chargeonce.engine.stack;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The parts of one system, started once and shared by many rounds. */
public record RunningStack(
        SystemFile system,
        Recorder recorder,
        Background background,
        Tracker tracker,
        Testbed testbed,
        Servers servers,
        Fleet fleet,
        Restarts restarts)
        implements AutoCloseable {
    private static final Duration QUIET_POLL = Duration.ofMillis(25);

    /** Long enough for a nightly job, and for what expires after a day. */
    public static final Duration DAY_AND_AN_HOUR = Duration.ofHours(25);

    // Both are real time. A system that is hardly ever idle leaves nothing to skip.
    private static final Duration TRIAL_OF_A_WATCH = Duration.ofSeconds(30);
    private static final Duration LONGEST_WATCH = Duration.ofMinutes(5);

    public SystemFile.Timers timers() {
        return system.timers();
    }

    public long nowMs() {
        return background.clock().nowMs();
    }

    /** Waits until no key has had a step for longer than any timer of the system, and says whether that came about. */
    public boolean awaitQuiet(long sinceMs) {
        Duration quiet = timers().quietTime();
        return background.until(
                QUIET_POLL,
                timers().settles().plus(quiet),
                () -> nowMs() - Math.max(sinceMs, tracker.activity().lastStepMs()) > quiet.toMillis());
    }

    /**
     * Lets the system's time pass until the condition is true, and returns how much that was. It ends early if time is
     * not skipped, as the wait would then take as long as it says.
     */
    public Duration watch(Duration length, BooleanSupplier condition) {
        Clock clock = background.clock();
        long beganMs = nowMs();
        long beganRealMs = clock.realMs();
        background.until(QUIET_POLL, length, () -> {
            long realMs = clock.realMs() - beganRealMs;
            boolean tooSlow = realMs > LONGEST_WATCH.toMillis()
                    || (realMs > TRIAL_OF_A_WATCH.toMillis() && nowMs() - beganMs < 2 * realMs);
            return !clock.skipsTime() || tooSlow || condition.getAsBoolean();
        });
        // What a stride has upset, such as a consumer's place in its group, now gets its time to recover.
        clock.noteProgress();
        return Duration.ofMillis(Math.min(length.toMillis(), nowMs() - beganMs));
    }

    public void recordCallSites(boolean on) {
        testbed.recordCallSites(on);
        tracker.locateBy(on ? testbed::callSite : null);
    }

    /** How long an outage of this length is to last on the run's clock. */
    public Duration lengthOf(TimeSpan outage) {
        return outage.isHours() && !background.clock().skipsTime() ? timers().longOutage() : outage.length();
    }

    /** Waits out an outage. One of hours ends early if its time turns out not to be skipped. */
    public void letPass(TimeSpan outage) {
        Duration atLeast = outage.isHours() ? timers().longOutage() : outage.length();
        background.letPass(atLeast);
        if (outage.isHours()) {
            var unused = watch(lengthOf(outage).minus(atLeast), () -> false);
        }
    }

    @Override
    public void close() {
        background.close();
        testbed.close();
    }
}
