package dev.chargeonce.links;

import io.netty.channel.Channel;

/** Carries a connection's traffic between the client and the server. */
@FunctionalInterface
public interface Relay {
    /** Copies bytes both ways with back-pressure, and closes each side after the other. */
    Relay PLAIN = Forwarder::join;

    /**
     * Called on the event loop that both channels share. Both are connected, with autoRead off and nothing read yet.
     *
     * <p>The relay adds its handlers with {@code addLast}, turns autoRead on and toggles it for back-pressure. It owns
     * closing: {@code server} is never closed merely because {@code client} was. While toxics hold bytes for the
     * client, {@code client} turns unwritable as a full socket would, and closing it takes effect after those bytes.
     */
    void join(Channel client, Channel server);
}
