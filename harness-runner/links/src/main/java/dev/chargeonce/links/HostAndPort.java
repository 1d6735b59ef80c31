package dev.chargeonce.links;

import java.net.InetSocketAddress;

/** Reads the control API's addresses. */
final class HostAndPort {
    private HostAndPort() {}

    /** Reads {@code host:port} or {@code [v6]:port}, without looking the host up. */
    static InetSocketAddress parse(String text) {
        int colon = text.lastIndexOf(':');
        try {
            int port = Integer.parseInt(text.substring(colon + 1));
            if (colon > 0) {
                return InetSocketAddress.createUnresolved(text.substring(0, colon), port);
            }
        } catch (IllegalArgumentException e) {
            throw new ApiError(400, "address '" + text + "' has no valid port");
        }
        throw new ApiError(400, "address '" + text + "' must be host:port");
    }

    /** Blocks while it looks the host up. The result stays unresolved if the host is unknown. */
    static InetSocketAddress resolve(InetSocketAddress address) {
        return new InetSocketAddress(address.getHostString(), address.getPort());
    }
}
