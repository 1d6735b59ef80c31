package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Elapsed;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Sets one instance's wall clock wrong, for a time. */
record SkewClock(ArmedFault armed, Duration skew, boolean ofRival) implements StackFault {
    @Override
    public void inflict(Target target, Consumer<String> begun) {
        RunningStack stack = armed.stack();
        Instance own = target.instance();
        Instance instance = ofRival ? rivalOf(own).orElse(null) : own;
        if (instance == null) {
            stack.recorder()
                    .trouble(own.name() + " has no rival whose clock could be skewed: put start-instance first");
        } else if (!stack.testbed().skewWallClock(instance, skew)) {
            stack.recorder().trouble("the clock of " + instance.name() + " cannot be skewed, as it has no probe");
        } else {
            Duration length = requireNonNull(armed.fault().hold().length());
            begun.accept("the CLOCK of " + instance.name() + " was "
                    + Elapsed.of(skew.abs()) + " " + (skew.isNegative() ? "BEHIND" : "AHEAD") + " for "
                    + Elapsed.of(length));
            stack.background().letPass(length);
            stack.testbed().skewWallClock(instance, Duration.ZERO);
            if (!skew.isNegative()) {
                // The leases and due times that it wrote now lie in the future, and a correct system waits for them.
                stack.background().letPass(skew);
            }
        }
    }

    private Optional<Instance> rivalOf(Instance own) {
        return armed.stack().fleet().of(own.service()).stream()
                .filter(other ->
                        !other.name().equals(own.name()) && other.node().running())
                .findFirst();
    }
}
