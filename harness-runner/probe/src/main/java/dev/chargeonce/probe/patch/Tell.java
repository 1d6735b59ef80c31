package dev.chargeonce.probe.patch;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Hands one local variable to a hook. */
final class Tell extends AddCode {
    private final int local;
    private final String type;
    private final String hook;
    private final String descriptor;

    Tell(Place place, String method, String start, int local, String type, String hook, String descriptor) {
        super(place, method, start);
        this.local = local;
        this.type = type;
        this.hook = hook;
        this.descriptor = descriptor;
    }

    @Override
    protected void emit(MethodVisitor code) {
        code.visitVarInsn(Opcodes.ALOAD, local);
        callHook(code, type, hook, descriptor);
    }
}
