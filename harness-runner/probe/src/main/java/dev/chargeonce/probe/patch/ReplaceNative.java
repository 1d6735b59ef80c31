package dev.chargeonce.probe.patch;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Gives a static native method a body that calls a hook. That reaches every caller, and HotSpot allows it. */
public final class ReplaceNative extends Patch {
    private final String method;
    private final String hookType;
    private final String hook;

    public ReplaceNative(String method, String hookType, String hook) {
        this.method = method;
        this.hookType = hookType;
        this.hook = hook;
    }

    private boolean matches(int access, String name) {
        return (access & Opcodes.ACC_NATIVE) != 0 && name.equals(method);
    }

    @Override
    protected int access(int access, String name, String descriptor) {
        return matches(access, name) ? access & ~Opcodes.ACC_NATIVE : access;
    }

    @Override
    protected MethodVisitor edit(Target target, int access, String name, String descriptor, MethodVisitor next) {
        if (!matches(access, name)) {
            return next;
        }
        return new Editor(target, next) {

            @Override
            public void visitEnd() {
                MethodVisitor body = change();
                body.visitCode();
                int slot = 0;
                for (Type argument : Type.getArgumentTypes(descriptor)) {
                    body.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
                    slot += argument.getSize();
                }
                callHook(body, hookType, hook, descriptor);
                body.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
                body.visitMaxs(slot + 2, slot);
                body.visitEnd();
            }
        };
    }
}
