package dev.chargeonce.api.stack;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.history.Event;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Is told what happens in a testbed, on any thread. */
public interface TestbedListener {
    /** Is asked once for each link. {@code server} is missing for one that carries HTTP. */
    Interceptor watch(String service, String instance, @Nullable ServerDefinition server);

    /** A node that was ready has ended with no kill or shutdown. The end of its log is worded to follow a sentence. */
    void exitedUnasked(Node node, String endOfLog);

    /** An entry of the gateway's ledger, made of the present time. */
    void moneyMoved(LongFunction<Event.Money> entryAt);

    /** Not every connection that this service tries will be seen. If {@code closed}, none can leave all the same. */
    default void networkUnseen(String service, boolean closed, String why) {}

    /** No time will be skipped from now on. The reason is a clause. */
    void keepsRealTime(String why);

    /** The run may go on, but it proves nothing. */
    void trouble(String reason);

    /** The run cannot go on. */
    void fail(RunFailure failure);
}
