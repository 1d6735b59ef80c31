package dev.chargeonce.probe.patch;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.chargeonce.probe.patch.AddCode.Place;
import java.util.List;
import org.objectweb.asm.MethodVisitor;

/** Every place where the JDK reads the time, or waits with a timeout. */
final class ClockPatches {
    /** The only way to let go of a monitor, so it must stay native, and its callers are patched instead. */
    static final Patch[] TIMED_WAITS = {
        new ReplaceCall("wait", "(J)V", "MonitorWaits", "await"),
        new ReplaceCall("wait", "(JI)V", "MonitorWaits", "await")
    };

    private static final String EXECUTOR = "java/util/concurrent/ScheduledThreadPoolExecutor";
    private static final String QUEUE = EXECUTOR + "$DelayedWorkQueue";
    private static final String TASK = EXECUTOR + "$ScheduledFutureTask";

    private ClockPatches() {}

    static void addTo(Patches patches) {
        patches.add(
                "java/lang/System",
                new ReplaceNative("nanoTime", "Time", "nanoTime"),
                new ReplaceNative("currentTimeMillis", "Time", "currentTimeMillis"));
        patches.add("java/time/Clock", new ReplaceCall("getNanoTimeAdjustment", "(J)J", "Time", "nanosSince"));
        monitors(patches);
        parking(patches);
        sockets(patches);
        schedules(patches);
    }

    private static void monitors(Patches patches) {
        patches.add(
                "java/lang/Thread",
                new ReplaceNative("sleep", "MonitorWaits", "sleepMillis"),
                new ReplaceNative(
                        "sleep0", "MonitorWaits", Runtime.version().feature() < 21 ? "sleepMillis" : "sleepNanos"),
                new ReplaceNative("sleepNanos0", "MonitorWaits", "sleepNanos"),
                new AddCode(Place.ENTRY, "interrupt", "()") {
                    @Override
                    protected void emit(MethodVisitor code) {
                        code.visitVarInsn(ALOAD, 0);
                        callHook(code, "MonitorWaits", "interrupting", "(Ljava/lang/Thread;)V");
                    }
                });
        for (String type : List.of(
                "java/lang/Thread",
                "java/util/TimerThread",
                "java/util/concurrent/TimeUnit",
                "java/io/PipedInputStream",
                "java/io/PipedReader")) {
            patches.add(type, TIMED_WAITS);
        }
    }

    private static void parking(Patches patches) {
        Patch park = new ReplaceCall("park", "(ZJ)V", "Parking", "park");
        patches.add("java/util/concurrent/locks/LockSupport", park);
        if (Runtime.version().feature() > 17) {
            patches.add("java/util/concurrent/ForkJoinPool", park);
            patches.add("java/util/concurrent/DelayScheduler", park);
            patches.add("java/lang/VirtualThread", park);
        }
    }

    private static void sockets(Patches patches) {
        Patch poll = new ReplaceCall("poll", "(Ljava/io/FileDescriptor;IJ)I", "SocketWaits", "poll");
        patches.add("sun/nio/ch/NioSocketImpl", poll);
        patches.add("sun/nio/ch/SelChImpl", poll);
        if (Runtime.version().feature() > 17) {
            patches.add("sun/nio/ch/DatagramChannelImpl", poll);
        }
        patches.add("sun/nio/ch/SelectorImpl", new AroundSelect());
        patches.add(
                "sun/nio/ch/Net",
                new SendAtOnce("socket"),
                new SendAtOnce("serverSocket"),
                new AddCode(Place.ENTRY, "setSocketOption", "(Ljava/io/FileDescriptor;Ljava/net/ProtocolFamily;") {
                    @Override
                    protected void emit(MethodVisitor code) {
                        code.visitVarInsn(ALOAD, 2);
                        code.visitVarInsn(ALOAD, 3);
                        callHook(code, "Nagle", "keepOff", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
                        code.visitVarInsn(ASTORE, 3);
                    }
                });
    }

    private static void schedules(Patches patches) {
        patches.add(QUEUE, new AddCode(Place.RETURN, "<init>", "()") {
            @Override
            protected void emit(MethodVisitor code) {
                code.visitVarInsn(ALOAD, 0);
                code.visitInsn(DUP);
                code.visitFieldInsn(GETFIELD, QUEUE, "available", "Ljava/util/concurrent/locks/Condition;");
                callHook(code, "Schedules", "watch", "(Ljava/util/Collection;Ljava/lang/Object;)V");
            }
        });
        patches.add(TASK, new AddCode(Place.RETURN, "setNextRunTime", "()") {
            @Override
            protected void emit(MethodVisitor code) {
                code.visitVarInsn(ALOAD, 0);
                code.visitInsn(DUP);
                code.visitFieldInsn(GETFIELD, TASK, "time", "J");
                code.visitVarInsn(ALOAD, 0);
                code.visitFieldInsn(GETFIELD, TASK, "period", "J");
                callHook(code, "Time", "nextRun", "(JJ)J");
                code.visitFieldInsn(PUTFIELD, TASK, "time", "J");
            }
        });
    }

    private static final class SendAtOnce extends AddCode {
        SendAtOnce(String method) {
            super(Place.RETURN, method, "(Ljava/net/ProtocolFamily;");
        }

        @Override
        protected void emit(MethodVisitor code) {
            code.visitInsn(DUP);
            callHook(code, "Nagle", "turnOff", "(Ljava/io/FileDescriptor;)V");
        }
    }

    private static final class AroundSelect extends Patch {
        @Override
        protected MethodVisitor edit(Target target, int access, String name, String descriptor, MethodVisitor next) {
            if (!name.equals("lockAndDoSelect")) {
                return next;
            }
            return new Editor(target, next) {
                @Override
                public void visitMethodInsn(int opcode, String owner, String method, String type, boolean ofInterface) {
                    if (!method.equals("doSelect")) {
                        super.visitMethodInsn(opcode, owner, method, type, ofInterface);
                        return;
                    }
                    MethodVisitor code = change();
                    code.visitInsn(DUP2);
                    code.visitVarInsn(ALOAD, 0);
                    callHook(code, "SocketWaits", "selecting", "(JLjava/nio/channels/Selector;)Ljava/lang/Object;");
                    code.visitVarInsn(ASTORE, SPARE_LOCAL);
                    code.visitMethodInsn(opcode, owner, method, type, ofInterface);
                    code.visitVarInsn(ALOAD, SPARE_LOCAL);
                    callHook(code, "SocketWaits", "selected", "(Ljava/lang/Object;)V");
                }
            };
        }
    }
}
