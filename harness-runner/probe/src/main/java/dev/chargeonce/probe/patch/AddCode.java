package dev.chargeonce.probe.patch;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Adds code at the start of a method, or before each of its returns, where the result is on the stack. */
public abstract class AddCode extends Patch {
    public enum Place {
        ENTRY,
        RETURN
    }

    private final Place place;
    private final String method;
    private final String descriptorStart;

    /** Of the methods with this name, it takes those whose descriptor starts so. */
    protected AddCode(Place place, String method, String descriptorStart) {
        this.place = place;
        this.method = method;
        this.descriptorStart = descriptorStart;
    }

    protected abstract void emit(MethodVisitor code);

    @Override
    protected final MethodVisitor edit(Target target, int access, String name, String descriptor, MethodVisitor next) {
        if (!name.equals(method) || !descriptor.startsWith(descriptorStart)) {
            return next;
        }
        return new Editor(target, next) {
            @Override
            public void visitCode() {
                super.visitCode();
                if (place == Place.ENTRY) {
                    emit(change());
                }
            }

            @Override
            public void visitInsn(int opcode) {
                if (place == Place.RETURN && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                    emit(change());
                }
                super.visitInsn(opcode);
            }
        };
    }
}
