package dev.chargeonce.deployment;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.runtime.stack.NetworkRules;
import dev.chargeonce.system.Service;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Words what happens to one instance's network, for the run.
 *
 * @param onlyFixedGateway the system has a gateway, and no service is told its address
 */
record NetworkReports(Service service, String instance, boolean onlyFixedGateway, TestbedListener listener)
        implements NetworkRules.Listener {
    @Override
    public void refused(String address, @Nullable String caller) {
        stop(instance + " went around the wire: it tried to connect to " + address
                + (caller == null ? "" : ", from " + caller) + ". Nothing was sent there. " + advice());
    }

    /** A look at its sockets has found this one. */
    void connectedTo(InetSocketAddress peer) {
        stop(instance + " went around the wire: it is connected to " + Probe.authority(peer) + ". " + advice());
    }

    private String advice() {
        return "Give it that address through a placeholder, at " + service.place() + ", or map it under 'hosts'";
    }

    @Override
    public void onlyWatched(String why) {
        if (onlyFixedGateway) {
            throw new RunFailure(service.place() + ": " + instance + " was not started, as it could reach the real"
                    + " payment provider: " + why + ". Give the service that pays ${gateway.url}");
        }
        listener.networkUnseen(service.name(), false, why);
    }

    @Override
    public void closedUnseen(String why) {
        listener.networkUnseen(service.name(), true, why);
    }

    @Override
    public void broke(String why) {
        stop("the harness's network namespaces failed: " + why);
    }

    void distrusts(String host) {
        stop(instance + " does not trust the run's certificate for " + host + ". Its client may pin certificates, or"
                + " bring a list of authorities of its own. Give it a plain address through a placeholder, at "
                + service.place());
    }

    void cannotLogIn(String server) {
        stop(instance + " connected to " + server + " with no password that the server knows. At " + service.place()
                + ", give it ${" + server + ".user} and ${" + server + ".password}, or state its own as 'login'"
                + (service.database() == null ? ". It also needs 'database', the name of the one that it uses" : ""));
    }

    /** The trouble is for a run that is already ending, which a failure no longer stops. */
    private void stop(String reason) {
        listener.trouble(reason);
        listener.fail(new RunFailure(reason));
    }
}
