package dev.chargeonce.links;

/** What runs the toxics of the links, and serves the control API for them. */
interface FaultServer extends AutoCloseable {
    ControlClient client();

    Opened open(String name, Upstream upstream, Relay relay);

    @Override
    void close();
}
