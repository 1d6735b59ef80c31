package dev.chargeonce.probe.patch;

import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The few libraries that need more than the JDK's clock and sockets. */
final class LibraryPatches {
    private LibraryPatches() {}

    static List<Patch> of(String type) {
        if (type.startsWith("org/quartz/impl/triggers/")) {
            // Quartz looks only 30 s ahead, and may drop a job that it finds to be late.
            return List.of(new AddCode(AddCode.Place.RETURN, "getNextFireTime", "()Ljava/util/Date;") {
                @Override
                protected void emit(MethodVisitor code) {
                    code.visitInsn(Opcodes.DUP);
                    callHook(code, "Schedules", "expect", "(Ljava/util/Date;)V");
                }
            });
        }
        if (type.startsWith("org/apache/kafka/controller/BrokerHeartbeat")) {
            // The broker is its own controller, and must not take a stride for its own death.
            return List.of(new ReplaceCall("nanoseconds", "()J", "Time", "realNanosInPlaceOf"));
        }
        if (type.equals("org/apache/kafka/clients/producer/KafkaProducer")) {
            return List.of(new Tell(
                    AddCode.Place.ENTRY, "doSend", "(L", 1, "CallSites", "producing", "(Ljava/lang/Object;)V"));
        }
        if (type.equals("io/lettuce/core/RedisChannelHandler")) {
            return List.of(new HandOver("dispatch", "command"));
        }
        return List.of();
    }
}
