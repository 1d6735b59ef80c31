package dev.chargeonce.wire;

/** Watches one link. It is called on the link's event loop, and must not block. */
public interface Interceptor {

    Interception intercept(Exchange exchange);

    /** A connection was closed because its bytes made no sense, so steps may have gone unseen. */
    void unreadable(String reason);
}
