package dev.chargeonce.engine.inject;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.engine.stack.RunningStack;
import java.util.function.Consumer;

/** Scales a service up by one, until the round has settled. */
record StartInstance(ArmedFault armed) implements StackFault {

    @Override
    public void inflict(Target target, Consumer<String> begun) {
        RunningStack stack = armed.stack();
        if (stack.system().service(target.instance().service()).hasFixedPort()) {
            throw new RunFailure(target.instance().name() + " has a fixed port, so a second instance cannot start");
        }
        Instance extra = stack.testbed().addInstance(target.instance().service());
        extra.node().start();
        armed.afterSettling(() -> {
            // A duplicate that waits on one of its timers must have its chance.
            stack.awaitQuiet(0);
            stack.fleet().retire(extra);
        });
        begun.accept(extra.name() + " STARTED");
    }
}
