package dev.chargeonce.runtime.stack;

import dev.chargeonce.api.stack.Node;
import dev.chargeonce.runtime.node.NodeProcess;
import dev.chargeonce.runtime.probe.Probes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Makes the nodes of one run and removes every trace of them. Thread-safe: nodes may start in parallel. */
public interface Stack extends AutoCloseable {
    /** Where the wire must bind so that services reach it and other machines do not. */
    InetAddress wireAddress();

    /** The host string and port under which services reach a port that the wire has bound on its address. */
    InetSocketAddress seenByServices(int wirePort);

    /** The address that a service must listen on. */
    String serviceBindHost();

    /** Makes a server's node, not yet started. Its name must be unique in the stack. */
    Node server(ServerSpec spec);

    /** Makes a service's node, not yet started. Its name must be unique in the stack. */
    Node service(ServiceSpec spec);

    /** Its nodes' probes, by the nodes' names. */
    Probes probes();

    List<NodeProcess> processes();

    /** Starts a Toxiproxy server as the node "toxiproxy". Containers only. */
    ToxiproxyAccess startToxiproxyServer();

    /** Ends every node and deletes its data. Closing twice does no harm. */
    @Override
    void close();
}
