package dev.chargeonce.api.stack;

import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.history.Frame;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The processes and links of one system, in some runtime. It makes them, and the engine says when each starts and dies.
 * Closing it ends them all.
 */
public interface Testbed extends AutoCloseable {
    /** The name under which {@link #send} finds the gateway. */
    String GATEWAY = "gateway";

    /** Not yet started. */
    List<Server> servers();

    /** What the services need besides servers, and the wire does not read. Not yet started. */
    List<Node> dependencies();

    /** Makes one more instance of a service, with its links, not yet started. */
    Instance addInstance(String service);

    /** No more requests go to it. */
    void removeInstance(Instance instance);

    List<Instance> instances();

    /**
     * Sets an instance's wall clock this far from the run's, at once and over restarts. Its monotonic clock goes on.
     *
     * @return false if the instance has no probe, and so nothing was done
     */
    default boolean skewWallClock(Instance instance, Duration skew) {
        return false;
    }

    /** Only then can its wall clock be skewed, and its call sites be recorded. */
    default boolean hasProbe(Instance instance) {
        return false;
    }

    /** While this is on, each instance remembers which of its own lines sent what. That slows it down. */
    default void recordCallSites(boolean on) {}

    /** The instance's own frames, innermost first, behind a message that is being held on the wire. */
    default CompletableFuture<List<Frame>> callSite(String instance, int callerPort, Message message) {
        return CompletableFuture.completedFuture(List.of());
    }

    /** Looks now, as it does every second, for a connection that is not to the wire. One that it finds fails the run. */
    default void lookAtSockets() {}

    /** Until this is first allowed, and whenever it is not, time passes as on the machine. So it does where skipping is not sound, which the listener is told. */
    default void letTimeBeSkipped(boolean allowed) {}

    /** Waits for the gateway to be up, if the system has one. */
    Optional<PaymentGateway> gateway();

    /** Sends a request through the wire. The running instances of a service take turns, as behind a load balancer. */
    Reply send(Request request);

    /** Where everything can be reached from this machine. */
    Map<String, String> addresses();

    @Override
    void close();

    /** {@code place} is where the system file has it. */
    record Request(
            String place,
            String service,
            String method,
            String path,
            Map<String, String> headers,
            @Nullable String body,
            Duration timeout) {}

    /** With {@code status} 0 no answer came, and the body says why. */
    record Reply(int status, String body) {}

    /** Opens a testbed. A failure leaves nothing running. */
    interface Factory {
        Testbed open(TestbedListener listener, KnownDatabases knownDatabases);
    }
}
