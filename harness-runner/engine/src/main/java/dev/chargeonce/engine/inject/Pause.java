package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Side;
import dev.chargeonce.history.Elapsed;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Freezes a process with its step held, so that it wakes to find its lease gone and its message still to arrive. */
final class Pause extends ProcessStrike {
    Pause(ArmedFault armed) {
        super(armed, Side.REQUEST);
    }

    @Override
    CompletableFuture<Optional<String>> ready(LiveStep step) {
        return completedFuture(Optional.of(""));
    }

    @Override
    void land(HeldSteps heldSteps) {
        List<HeldSteps.Member> struck = heldSteps.awaitDue();
        heldSteps.victim().node().pause();
        armed.stack()
                .background()
                .await(struck.stream()
                        .map(member -> member.armed()
                                .hold()
                                .begin(member.step())
                                .thenAccept(ending -> ending.ifPresent(
                                        how -> member.armed().fired(member.step(), "was PAUSED " + how))))
                        .toList());
        heldSteps.victim().node().resume();
        heldSteps.release(Fate.PASS);
    }

    @Override
    public CompletableFuture<?> withoutStep(Target target) {
        Duration length = requireNonNull(armed.fault().hold().length());
        target.instance().node().pause();
        armed.fired(null, target.instance().name() + " was PAUSED for " + Elapsed.of(length));
        var unused = armed.inBackground(() -> {
            armed.stack().background().letPass(length);
            target.instance().node().resume();
        });
        return completedFuture(true);
    }
}
