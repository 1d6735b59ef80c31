package dev.chargeonce.inject;

import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.Instance;
import java.util.function.Consumer;

/** Scales a service up by one, until the round has settled. */
record StartInstance(ArmedFault armed) implements Disturbance {

    @Override
    public void inflict(Aim aim, Consumer<String> begun) {
        Deployment deployment = armed.deployment();
        Instance extra = deployment.addInstance(aim.instance().service());
        extra.node().start();
        armed.afterSettling(() -> deployment.retire(extra));
        begun.accept(extra.name() + " STARTED");
    }
}
