package dev.chargeonce.probe.patch;

import java.util.List;
import org.objectweb.asm.MethodVisitor;

/** Where a service writes to a socket, or hands a message to a client that sends it from a thread of its own. */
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

    static List<Patch> ofLibrary(String type) {
        return switch (type) {
            case "org/apache/kafka/clients/producer/KafkaProducer" ->
                List.of(new Tell(
                        AddCode.Place.ENTRY, "doSend", "(L", 1, "CallSites", "producing", "(Ljava/lang/Object;)V"));
            case "io/lettuce/core/RedisChannelHandler" -> List.of(new HandOver("dispatch", "command"));
            default -> List.of();
        };
    }

    private static final class HandOver extends AddCode {
        private final String kind;

        HandOver(String method, String kind) {
            super(Place.ENTRY, method, "(");
            this.kind = kind;
        }

        @Override
        protected void emit(MethodVisitor code) {
            code.visitLdcInsn(kind);
            callHook(code, "CallSites", "handingOver", "(Ljava/lang/String;)V");
        }
    }
}
