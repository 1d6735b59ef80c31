package dev.chargeonce.inject;

import dev.chargeonce.client.Customer;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.history.Key;
import dev.chargeonce.system.Instruction;
import java.util.List;

/** What the faults of a round can ask of it. */
public interface Scene {

    Deployment deployment();

    /** Carries out an operator's work. */
    void operate(List<Instruction> instructions);

    /** Sends one more order of the same flow, and returns its key. */
    Key sendAnother(Customer like);

    /** Sends the same order again under a fresh key. */
    void sendTwin(Customer of);
}
