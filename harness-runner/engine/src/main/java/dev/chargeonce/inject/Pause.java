package dev.chargeonce.inject;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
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
    void land(Gathering gathering) {
        List<Gathering.Member> struck = gathering.awaitDue();
        gathering.victim().node().pause();
        armed.deployment()
                .background()
                .await(struck.stream()
                        .map(member -> member.armed()
                                .hold()
                                .begin(member.step())
                                .thenAccept(ending -> ending.ifPresent(
                                        how -> member.armed().fired(member.step(), "was PAUSED " + how))))
                        .toList());
        gathering.victim().node().resume();
        gathering.release(Fate.PASS);
    }

    @Override
    public CompletableFuture<?> withoutStep(Aim aim) {
        Duration length = requireNonNull(armed.fault().hold().length());
        aim.instance().node().pause();
        armed.fired(null, aim.instance().name() + " was PAUSED for " + length.toMillis() + " ms");
        var unused = armed.inBackground(() -> {
            armed.deployment().background().letPass(length);
            aim.instance().node().resume();
        });
        return completedFuture(true);
    }
}
