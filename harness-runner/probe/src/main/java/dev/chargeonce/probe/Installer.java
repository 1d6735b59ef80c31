package dev.chargeonce.probe;

import dev.chargeonce.probe.boot.Harness;
import dev.chargeonce.probe.patch.Patch;
import dev.chargeonce.probe.patch.Patches;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Puts the hooks where every class can see them, patches the JDK to call them, and connects to the harness. */
public final class Installer {
    private static final String HOOKS = "dev/chargeonce/probe/boot/";
    private static final List<String> INTERNALS = List.of("jdk.internal.misc", "jdk.internal.perf", "sun.nio.ch");

    private Installer() {}

    /** The options are the harness's host and port, this node's token, and "patched" if its jars already are. */
    public static void install(String options, Instrumentation instrumentation, URL jar) throws Exception {
        String[] words = options.split(",", -1);
        open(instrumentation, Installer.class.getModule());
        Module hooks = defineHooks(new File(jar.toURI()));
        open(instrumentation, hooks);
        Harness.prepareHooks();
        patchJdk(instrumentation, hooks);
        if (!words[3].equals("patched")) {
            instrumentation.addTransformer(new AsLoaded());
        }
        Harness.connect(words[0], Integer.parseInt(words[1]), words[2]);
    }

    private static void open(Instrumentation instrumentation, Module to) {
        Map<String, Set<Module>> packages = new HashMap<>();
        for (String name : INTERNALS) {
            packages.put(name, Set.of(to));
        }
        packages.put("java.lang", Set.of(to));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), packages, packages, Set.of(), Map.of());
    }

    /** Appending to the boot class path instead would turn the class-data archive off. */
    private static Module defineHooks(File file) throws IOException {
        Deque<byte[]> classes = new ArrayDeque<>();
        try (JarFile jar = new JarFile(file, false)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().startsWith(HOOKS) && entry.getName().endsWith(".class")) {
                    classes.add(jar.getInputStream(entry).readAllBytes());
                }
            }
        }
        Class<?> last = Object.class;
        for (int triesLeft = classes.size() * classes.size(); !classes.isEmpty(); triesLeft--) {
            byte[] bytes = classes.remove();
            try {
                last = Unsafe.getUnsafe().defineClass(null, bytes, 0, bytes.length, null, null);
            } catch (NoClassDefFoundError supertypeComesLater) {
                if (triesLeft < 0) {
                    throw supertypeComesLater;
                }
                classes.add(bytes);
            }
        }
        return last.getModule();
    }

    /** A redefinition outlasts another agent's retransformation, and needs no look at each class that is loaded. */
    private static void patchJdk(Instrumentation instrumentation, Module hooks) throws Exception {
        List<ClassDefinition> patched = new ArrayList<>();
        for (Map.Entry<String, List<Patch>> patches : Patches.ofJdk().entrySet()) {
            Class<?> type;
            try {
                type = Class.forName(patches.getKey().replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
            } catch (ClassNotFoundException notInThisJdk) {
                continue;
            }
            try (InputStream original =
                    type.getModule().getResourceAsStream(patches.getKey().concat(".class"))) {
                byte[] bytes = Patches.apply(patches.getValue(), original.readAllBytes());
                if (bytes != null) {
                    instrumentation.redefineModule(
                            type.getModule(), Set.of(hooks), Map.of(), Map.of(), Set.of(), Map.of());
                    patched.add(new ClassDefinition(type, bytes));
                }
            }
        }
        instrumentation.redefineClasses(patched.toArray(new ClassDefinition[0]));
    }

    /** For jars that the harness could not patch beforehand, such as those in an image. */
    private static final class AsLoaded implements ClassFileTransformer {
        @Override
        public byte @Nullable [] transform(
                @Nullable ClassLoader loader,
                @Nullable String name,
                @Nullable Class<?> redefined,
                ProtectionDomain domain,
                byte[] bytes) {
            return loader == null || loader == Installer.class.getClassLoader() || name == null
                    ? null
                    : Patches.applyToLibrary(name, bytes);
        }
    }
}
