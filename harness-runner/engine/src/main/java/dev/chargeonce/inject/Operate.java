package dev.chargeonce.inject;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Fault;
import java.util.function.Consumer;

/** Runs one of the system file's operations, as an operator would. */
record Operate(ArmedFault armed) implements Disturbance {

    @Override
    public void inflict(Aim aim, Consumer<String> begun) {
        String name = ((Fault.Operation) armed.fault().details()).name();
        // The step goes on first, as the operator's request may need the thread or the locks behind it.
        begun.accept("an operator ran " + name);
        armed.scene()
                .operate(requireNonNull(armed.deployment().system().operations().get(name)));
    }
}
