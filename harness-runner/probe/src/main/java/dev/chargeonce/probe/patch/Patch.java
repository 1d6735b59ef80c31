package dev.chargeonce.probe.patch;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A change to the methods of a class. It adds no branch, so the class's stack maps stay as they are. */
public abstract class Patch {
    /** Whether any patch has found something to change in the class. */
    public static final class Target {
        boolean changed;
    }

    /** Passes a method on. ASM cannot work out the maxima without loading classes, so they are raised by enough. */
    protected static class Editor extends MethodVisitor {
        /** Beyond the local variables of any method that is patched with it. */
        protected static final int SPARE_LOCAL = 24;

        private final Target target;
        private boolean changed;

        protected Editor(Target target, MethodVisitor next) {
            super(Opcodes.ASM9, next);
            this.target = target;
        }

        /** Where to write what is new. */
        protected final MethodVisitor change() {
            changed = true;
            target.changed = true;
            return mv;
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(changed ? stack + 8 : stack, changed ? Math.max(locals, SPARE_LOCAL + 1) : locals);
        }
    }

    /** The method's modifiers once it is patched. */
    protected int access(int access, String name, String descriptor) {
        return access;
    }

    /** Returns {@code next} for a method that it leaves alone, which is then copied without being read. */
    protected abstract MethodVisitor edit(
            Target target, int access, String name, String descriptor, MethodVisitor next);

    /** Calls a static method of a class in the package {@code boot}. */
    public static void callHook(MethodVisitor method, String type, String name, String descriptor) {
        method.visitMethodInsn(
                Opcodes.INVOKESTATIC, "dev/chargeonce/probe/boot/".concat(type), name, descriptor, false);
    }
}
