package dev.chargeonce.engine.inject;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.observe.PublishedRecords;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Key;
import dev.chargeonce.system.Instruction;
import java.util.Collection;
import java.util.List;

/** What the faults of a round can ask of it. */
public interface RoundActions {

    RunningStack stack();

    PublishedRecords published();

    /** Carries out an operator's work. */
    void operate(List<Instruction> instructions);

    /** Sends one more order of the same flow, and returns its key. */
    Key sendAnother(Customer like);

    /** Sends the same order again under a fresh key. */
    void sendTwin(Customer of);

    Collection<Customer> customers();
}
