package dev.chargeonce.links.toxic;

/** The end of a chain: the relay for bytes from the client, the socket for bytes to it. */
interface Outlet extends Sink {
    /** Asks the sender to stop, or lets it go on. */
    void setFull(boolean full);
}
