package dev.chargeonce.inject;

import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.Instance;
import dev.chargeonce.deploy.RunFailure;
import java.util.function.Consumer;

/** Scales a service up by one, until the round has settled. */
record StartInstance(ArmedFault armed) implements Disturbance {

    @Override
    public void inflict(Aim aim, Consumer<String> begun) {
        Deployment deployment = armed.deployment();
        if (aim.instance().service().particulars().port() != null) {
            throw new RunFailure(aim.instance().name() + " has a fixed port, so a second instance cannot start");
        }
        Instance extra = deployment.addInstance(aim.instance().service());
        extra.node().start();
        armed.afterSettling(() -> deployment.retire(extra));
        begun.accept(extra.name() + " STARTED");
    }
}
