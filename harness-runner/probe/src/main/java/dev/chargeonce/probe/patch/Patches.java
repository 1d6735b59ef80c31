package dev.chargeonce.probe.patch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** All patches, by the internal name of their class. No lambda is used, as each costs a JVM that is starting a millisecond. */
public final class Patches {
    /** The constant "wait", as a class file holds it. */
    private static final byte[] WAIT = {1, 0, 4, 'w', 'a', 'i', 't'};

    private final Map<String, List<Patch>> byClass = new LinkedHashMap<>();

    private Patches() {}

    public static Map<String, List<Patch>> ofJdk() {
        Patches patches = new Patches();
        ClockPatches.addTo(patches);
        NetworkPatches.addTo(patches);
        CallSitePatches.addTo(patches);
        return patches.byClass;
    }

    void add(String type, Patch... patches) {
        List<Patch> all = new ArrayList<>(byClass.getOrDefault(type, List.of()));
        Collections.addAll(all, patches);
        byClass.put(type, all);
    }

    /** Patches a class that is not the JDK's, and returns nothing if it needs no change. */
    public static byte @Nullable [] applyToLibrary(String name, byte[] bytes) {
        List<Patch> patches = new ArrayList<>(LibraryPatches.of(name));
        patches.addAll(NetworkPatches.ofLibrary(name));
        if (contains(bytes, WAIT)) {
            Collections.addAll(patches, ClockPatches.TIMED_WAITS);
        }
        return patches.isEmpty() ? null : apply(patches, bytes);
    }

    /** Returns nothing if no patch found anything to change. */
    public static byte @Nullable [] apply(List<Patch> patches, byte[] bytes) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        Patch.Target target = new Patch.Target();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        int patchedAccess = access;
                        for (Patch patch : patches) {
                            patchedAccess = patch.access(patchedAccess, name, descriptor);
                        }
                        MethodVisitor method =
                                super.visitMethod(patchedAccess, name, descriptor, signature, exceptions);
                        for (Patch patch : patches) {
                            method = patch.edit(target, access, name, descriptor, method);
                        }
                        return method;
                    }
                },
                0);
        return target.changed ? writer.toByteArray() : null;
    }

    private static boolean contains(byte[] bytes, byte[] part) {
        for (int end = part.length; end <= bytes.length; end++) {
            int start = end - part.length;
            if (bytes[start + 3] == part[3] && Arrays.equals(bytes, start, end, part, 0, part.length)) {
                return true;
            }
        }
        return false;
    }
}
