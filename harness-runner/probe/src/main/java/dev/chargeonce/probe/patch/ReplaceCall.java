package dev.chargeonce.probe.patch;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Sends each call of a method to a hook, which takes the receiver, if there is one, as its first argument. */
public final class ReplaceCall extends Patch {
    private final String called;
    private final String calledDescriptor;
    private final String hookType;
    private final String hook;

    /** The method's owner is not compared, as a call may name any subclass. */
    public ReplaceCall(String called, String calledDescriptor, String hookType, String hook) {
        this.called = called;
        this.calledDescriptor = calledDescriptor;
        this.hookType = hookType;
        this.hook = hook;
    }

    @Override
    protected MethodVisitor edit(Target target, int access, String name, String descriptor, MethodVisitor next) {
        return new Editor(target, next) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String method, String type, boolean ofInterface) {
                if (method.equals(called) && type.equals(calledDescriptor)) {
                    callHook(
                            change(),
                            hookType,
                            hook,
                            opcode == Opcodes.INVOKESTATIC ? type : "(Ljava/lang/Object;".concat(type.substring(1)));
                } else {
                    super.visitMethodInsn(opcode, owner, method, type, ofInterface);
                }
            }
        };
    }
}
