package dev.chargeonce.inject;

import dev.chargeonce.client.Customer;
import dev.chargeonce.client.Sender;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.history.Key;

/** What the faults of a round can ask of it. */
public interface Scene {

    Deployment deployment();

    Sender sender();

    /** Sends one more order of the same flow, and returns its key. */
    Key sendAnother(Customer like);

    /** Sends the same order again under a fresh key. */
    void sendTwin(Customer of);
}
