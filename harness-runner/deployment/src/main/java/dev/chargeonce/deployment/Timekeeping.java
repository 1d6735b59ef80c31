package dev.chargeonce.deployment;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.runtime.time.Skipper;
import dev.chargeonce.runtime.time.SkippingClock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps the parts of one stack on the run's clock. */
final class Timekeeping implements AutoCloseable {
    /** No node can have this name. */
    private static final String LINKS = "(links)";

    private final Optional<Skipper> skipper;

    Timekeeping(Clock clock, Stack stack, List<WiredServer> servers, ClockFollower links, TestbedListener listener) {

        stack.probes().startJvmsAt(clock::skipped);
        links.moveTo(clock.skipped());
        Map<String, ClockFollower> followers = new LinkedHashMap<>(Map.of(LINKS, links));
        servers.forEach(
                server -> server.adapter().clock().ifPresent(follower -> followers.put(server.name(), follower)));
        var parts = new Skipper.Parts(
                stack::processes,
                stack.probes(),
                followers,
                listener::keepsRealTime,
                failure -> listener.fail(
                        new RunFailure("the clock could not be moved: " + failure.getMessage(), failure)));
        this.skipper =
                clock instanceof SkippingClock skipping ? Optional.of(new Skipper(skipping, parts)) : Optional.empty();
        if (skipper.isEmpty()) {
            listener.keepsRealTime("--clock real was given");
        }
    }

    void allowSkipping(boolean allowed) {
        skipper.ifPresent(present -> present.allow(allowed));
    }

    @Override
    public void close() {
        skipper.ifPresent(Skipper::close);
    }
}
