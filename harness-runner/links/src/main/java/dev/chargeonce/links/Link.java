package dev.chargeonce.links;

import java.net.InetSocketAddress;

/** A port that leads to one server. */
public interface Link {
    String name();

    /** What clients connect to. It stays the same through every fault. */
    InetSocketAddress address();

    /** All bytes read from clients so far, including those that a toxic discarded. */
    long bytesFromClients();
}
