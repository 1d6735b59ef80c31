package dev.chargeonce.links;

/** A fault in force. */
@FunctionalInterface
public interface Healing extends AutoCloseable {
    /** Ends the fault. Closing again does nothing. */
    @Override
    void close();
}
