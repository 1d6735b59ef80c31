package dev.chargeonce.api.stack;

import dev.chargeonce.fault.Direction;
import java.net.InetSocketAddress;
import java.util.Map;

/** The connections between one instance and one peer. Each fault lasts until the returned task is run. */
public interface NetworkLink {
    String name();

    /** The name of a server, {@code gateway}, {@code http} for the requests that it serves, or else empty. */
    String peer();

    InetSocketAddress address();

    boolean hasCarriedBytes();

    /** Nothing gets through. With {@code holdBytes}, what was sent arrives once it has healed. */
    Runnable partition(Direction direction, boolean holdBytes);

    /** Closes its connections, and new ones too. */
    Runnable cut();

    /** {@code type} and {@code attributes} are as in Toxiproxy's API. */
    Runnable addToxic(String type, Direction direction, Map<String, Long> attributes);
}
