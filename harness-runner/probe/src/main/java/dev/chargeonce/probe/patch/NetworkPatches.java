package dev.chargeonce.probe.patch;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;

import dev.chargeonce.probe.patch.AddCode.Place;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Every place where the JDK connects, sends a datagram, looks a name up, or decides whom to trust. */
final class NetworkPatches {
    private static final String FD = "Ljava/io/FileDescriptor;";
    private static final String ADDRESS = "Ljava/net/InetAddress;";
    private static final String STRING = "Ljava/lang/String;";
    private static final String OF_ANY_SOCKET = "(Ljava/net/ProtocolFamily;" + FD + ADDRESS + "I)";
    private static final String DATAGRAMS = "sun/nio/ch/DatagramChannelImpl";
    private static final String TAKES_TARGET = "(Ljava/net/SocketAddress;)V";
    private static final String COLLECTION = "Ljava/util/Collection;";
    private static final String PKIX = "Ljava/security/cert/PKIXBuilderParameters;";
    private static final String LIST = "Ljava/util/List;";

    private NetworkPatches() {}

    static void addTo(Patches patches) {
        patches.add(
                "sun/nio/ch/Net",
                new Redirect(),
                new Tell(Place.RETURN, "bind", OF_ANY_SOCKET, 1, "OwnSockets", "bound", "(" + FD + ")V"));
        patches.add(
                DATAGRAMS,
                new Tell(Place.ENTRY, "send", "(" + FD, 3, "Network", "sendingDatagram", TAKES_TARGET),
                // It returns the address to which the socket is connected, if it is.
                new AddCode(Place.RETURN, "beginWrite", "(ZZ)Ljava/net/SocketAddress;") {
                    @Override
                    protected void emit(MethodVisitor code) {
                        code.visitInsn(DUP);
                        callHook(code, "Network", "sendingDatagram", TAKES_TARGET);
                    }
                },
                new AddCode(Place.ENTRY, "bindInternal", "(") {
                    @Override
                    protected void emit(MethodVisitor code) {
                        code.visitVarInsn(ALOAD, 0);
                        code.visitFieldInsn(GETFIELD, DATAGRAMS, "fd", FD);
                        callHook(code, "OwnSockets", "bindingUdp", "(" + FD + ")V");
                    }
                });
        patches.add(
                "java/net/InetAddress",
                new Answer("getAddressesFromNameService", "(" + STRING + ")[" + ADDRESS, "[" + ADDRESS),
                new Answer("getHostFromNameService", "(" + ADDRESS + ")" + STRING, "java/lang/String"),
                new NoteMachineName(),
                new Tell(Place.ENTRY, "isReachable", "(Ljava/net/Net", 0, "Network", "pinging", "(" + ADDRESS + ")V"));
        patches.add(
                "sun/security/ssl/X509TrustManagerImpl",
                new Widen("(" + STRING + COLLECTION, "(" + COLLECTION + ")" + COLLECTION),
                new Widen("(" + STRING + PKIX, "(" + PKIX + ")" + PKIX));
    }

    /** The name's end is compared, as many libraries carry Netty under a package of their own. */
    static List<Patch> ofLibrary(String type) {
        return type.endsWith("/resolver/DefaultHostsFileEntriesResolver")
                ? List.of(
                        new InHostsFile("addresses", "allInHostsFile", "(" + LIST + STRING + ")" + LIST),
                        new InHostsFile("address", "firstInHostsFile", "(" + ADDRESS + STRING + ")" + ADDRESS))
                : List.of();
    }

    /** Sockets and channels of every kind connect through this one method. */
    private static final class Redirect extends AddCode {
        Redirect() {
            super(Place.ENTRY, "connect", OF_ANY_SOCKET);
        }

        @Override
        protected void emit(MethodVisitor code) {
            code.visitVarInsn(ALOAD, 1);
            code.visitVarInsn(ALOAD, 2);
            code.visitVarInsn(ILOAD, 3);
            callHook(code, "Network", "route", "(" + FD + ADDRESS + "I)Ljava/net/InetSocketAddress;");
            code.visitInsn(DUP);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/net/InetSocketAddress", "getAddress", "()" + ADDRESS, false);
            code.visitVarInsn(ASTORE, 2);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/net/InetSocketAddress", "getPort", "()I", false);
            code.visitVarInsn(ISTORE, 3);
        }
    }

    /** Returns at once what the hook answers, if anything. The branch is at the start, so later stack maps still hold. */
    private static final class Answer extends AddCode {
        private final String descriptor;
        private final String result;

        Answer(String method, String descriptor, String result) {
            super(Place.ENTRY, method, "(");
            this.descriptor = descriptor;
            this.result = result;
        }

        @Override
        protected void emit(MethodVisitor code) {
            Label unanswered = new Label();
            code.visitVarInsn(ALOAD, 0);
            callHook(code, "Names", "lookUp", descriptor);
            code.visitInsn(DUP);
            code.visitJumpInsn(IFNULL, unanswered);
            code.visitInsn(ARETURN);
            code.visitLabel(unanswered);
            code.visitFrame(F_SAME1, 0, null, 1, new Object[] {result});
            code.visitInsn(POP);
        }
    }

    private static final class NoteMachineName extends Patch {
        @Override
        protected MethodVisitor edit(Target target, int access, String name, String descriptor, MethodVisitor next) {
            if (!name.equals("getLocalHost")) {
                return next;
            }
            return new Editor(target, next) {
                @Override
                public void visitMethodInsn(int opcode, String owner, String method, String type, boolean ofInterface) {
                    super.visitMethodInsn(opcode, owner, method, type, ofInterface);
                    if (method.equals("getLocalHostName")) {
                        change().visitInsn(DUP);
                        callHook(change(), "Names", "machineIsCalled", "(" + STRING + ")V");
                    }
                }
            };
        }
    }

    private static final class Widen extends AddCode {
        private final String descriptor;

        Widen(String start, String descriptor) {
            super(Place.ENTRY, "<init>", start);
            this.descriptor = descriptor;
        }

        @Override
        protected void emit(MethodVisitor code) {
            code.visitVarInsn(ALOAD, 2);
            callHook(code, "Trust", "widen", descriptor);
            code.visitVarInsn(ASTORE, 2);
        }
    }

    private static final class InHostsFile extends AddCode {
        private final String hook;
        private final String descriptor;

        InHostsFile(String method, String hook, String descriptor) {
            super(Place.RETURN, method, "(" + STRING);
            this.hook = hook;
            this.descriptor = descriptor;
        }

        @Override
        protected void emit(MethodVisitor code) {
            code.visitVarInsn(ALOAD, 1);
            callHook(code, "Names", hook, descriptor);
        }
    }
}
