package dev.chargeonce.probe.patch;

/** Where a service writes to a socket, or begins a request of the JDK's HTTP client. */
final class CallSitePatches {
    private static final String TAKES_SOCKET = "(Ljava/io/FileDescriptor;";

    private CallSitePatches() {}

    static void addTo(Patches patches) {
        patches.add(
                "sun/nio/ch/SocketDispatcher",
                new Tell(AddCode.Place.ENTRY, "write", TAKES_SOCKET, 1, "CallSites", "writing", TAKES_SOCKET + ")V"),
                new Tell(AddCode.Place.ENTRY, "writev", TAKES_SOCKET, 1, "CallSites", "writing", TAKES_SOCKET + ")V"));
        // Far smaller than the client's own class, which every JVM would otherwise load as it starts.
        patches.add("java/net/http/HttpRequest", new HandOver("newBuilder", "call"));
    }
}
