package dev.chargeonce.probe.patch;

import org.objectweb.asm.MethodVisitor;

/** Marks a method that takes a message, which its client then sends from a thread of its own. */
final class HandOver extends AddCode {
    private final String kind;

    HandOver(String method, String kindOfStep) {
        super(Place.ENTRY, method, "(");
        this.kind = kindOfStep;
    }

    @Override
    protected void emit(MethodVisitor code) {
        code.visitLdcInsn(kind);
        callHook(code, "CallSites", "handingOver", "(Ljava/lang/String;)V");
    }
}
