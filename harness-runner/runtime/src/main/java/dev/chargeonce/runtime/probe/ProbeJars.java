package dev.chargeonce.runtime.probe;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.probe.Agent;
import dev.chargeonce.probe.patch.Patches;
import dev.chargeonce.runtime.cache.Cache;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** The probe's own jars, and its changes to the cache's copies of a program's. */
public final class ProbeJars {
    private static final Pattern SIGNATURE = Pattern.compile("META-INF/[^/]*\\.(SF|RSA|DSA|EC)");
    private static final Map<String, byte[]> FILES =
            Map.of(Agent.JAR, read(Agent.JAR), Agent.LIBRARY, read(Agent.LIBRARY));

    private static final String BUILD =
            UUID.nameUUIDFromBytes(requireNonNull(FILES.get(Agent.JAR))).toString();

    private ProbeJars() {}

    /** By name. They must lie in one folder. */
    public static Map<String, byte[]> files() {
        return FILES;
    }

    public static String agentIn(String folder) {
        return folder + "/" + Agent.JAR;
    }

    public static Path folderIn(Cache cache) throws IOException {
        return cache.entry("probe-" + BUILD, folder -> {
            for (Map.Entry<String, byte[]> file : FILES.entrySet()) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
        });
    }

    /** All that {@link #patch} depends on, so that patched jars and their class-data archives outlast other changes. */
    public static List<String> patchVersion() throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(FILES.get(Agent.JAR)).get()) {
            return Collections.list(zip.getEntries()).stream()
                    .filter(entry -> entry.getName().contains("/patch/"))
                    .map(entry -> entry.getName() + " " + entry.getCrc())
                    .toList();
        }
    }

    /** Patches a jar once, so that the probe need not look at each class whenever the program starts. */
    public static void patch(Path jar) throws IOException {
        Map<String, byte[]> patched = new HashMap<>();
        try (JarFile zip = new JarFile(jar.toFile(), false)) {
            for (JarEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(".class")) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        patchClass(entry.getName(), in.readAllBytes())
                                .ifPresent(bytes -> patched.put(entry.getName(), bytes));
                    }
                }
            }
        }
        if (!patched.isEmpty()) {
            rewrite(jar, patched);
        }
    }

    private static Optional<byte[]> patchClass(String file, byte[] bytes) {
        try {
            return Optional.ofNullable(Patches.applyToLibrary(file.replaceFirst("\\.class$", ""), bytes));
        } catch (IllegalArgumentException | IndexOutOfBoundsException notReadable) {
            // Should it ever wait, the probe reports a timer that it cannot see.
            return Optional.empty();
        }
    }

    private static void rewrite(Path jar, Map<String, byte[]> patched) throws IOException {
        Path copy = jar.resolveSibling(jar.getFileName() + ".patched");
        try (ZipFile zip = ZipFile.builder().setPath(jar).get();
                var out = new ZipArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                byte[] bytes = patched.get(entry.getName());
                if (bytes != null) {
                    out.putArchiveEntry(new ZipArchiveEntry(entry.getName()));
                    out.write(bytes);
                    out.closeArchiveEntry();
                } else if (!SIGNATURE.matcher(entry.getName()).matches()) {
                    out.addRawArchiveEntry(entry, zip.getRawInputStream(entry));
                }
            }
        }
        Files.move(copy, jar, StandardCopyOption.REPLACE_EXISTING);
    }

    private static byte[] read(String name) {
        try {
            return IOUtils.resourceToByteArray("dev/chargeonce/probe/jars/" + name, Agent.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
