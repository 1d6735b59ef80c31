package dev.chargeonce.runtime.jvm;

import dev.chargeonce.runtime.cache.Cache;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.probe.ProbeJars;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Lays out an executable jar in the cache as a flat classpath. A rebuild then disturbs no run that is under way. */
public final class ServiceJars {
    private ServiceJars() {}

    /**
     * Whether all classes of a jar can be patched for the probe beforehand. Those in a jar within it cannot, unless it
     * is laid out flat.
     */
    public static boolean canBePatched(Path jar) throws IOException {
        requireExists(jar);
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            return BootJar.canFlatten(attributesOf(file))
                    || file.stream().noneMatch(entry -> entry.getName().endsWith(".jar"));
        } catch (ZipException e) {
            return false;
        }
    }

    private static Attributes attributesOf(JarFile file) throws IOException {
        Manifest manifest = file.getManifest();
        return manifest == null ? new Attributes() : manifest.getMainAttributes();
    }

    /** The jars of a cache entry that {@code builder} fills. Patched, they run only with the probe. */
    public static List<Path> cached(Cache cache, String kind, List<?> inputs, boolean patched, Cache.Builder builder)
            throws IOException {
        return jarsIn(cache.entry(
                Cache.name(kind, List.of(inputs, patched ? ProbeJars.patchVersion() : "")), folder -> {
                    builder.fill(folder);
                    for (Path jar : patched ? jarsIn(folder) : List.<Path>of()) {
                        ProbeJars.patch(jar);
                    }
                }));
    }

    public static JavaProgram program(Path jar, List<Path> classpath, Cache cache, boolean patched) throws IOException {
        Stream.concat(Stream.of(jar), classpath.stream()).forEach(ServiceJars::requireExists);
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Attributes attributes = attributesOf(file);
            boolean boot = BootJar.canFlatten(attributes);
            String mainClass = attributes.getValue(boot ? "Start-Class" : "Main-Class");
            if (mainClass == null) {
                throw new StackException(jar + " is not executable: its manifest names no Main-Class");
            }
            List<Path> named = words(attributes, "Class-Path")
                    .map(entry -> Path.of(jar.toUri().resolve(URI.create(entry))))
                    .toList();
            List<Path> libraries = named.stream().filter(Files::isRegularFile).toList();
            List<String> contents = new ArrayList<>(fingerprint(jar));
            for (Path library : libraries) {
                contents.addAll(fingerprint(library));
            }
            List<Path> jars = cached(cache, "service", contents, patched, folder -> {
                if (boot) {
                    BootJar.flatten(file, folder);
                } else {
                    add(folder, jar);
                }
                for (Path library : libraries) {
                    add(folder, library);
                }
            });
            List<Path> extras = Stream.concat(named.stream().filter(Files::isDirectory), classpath.stream())
                    .toList();
            return new JavaProgram(jars, extras, moduleOptions(attributes), mainClass);
        } catch (ZipException e) {
            throw new StackException(jar + " is not a readable jar: " + e.getMessage(), e);
        }
    }

    /** The jars of a cache entry, in the order in which they were added. */
    private static List<Path> jarsIn(Path entry) throws IOException {
        try (Stream<Path> files = Files.list(entry)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    /** Adds a jar under a name that sorts last and, whatever it was called, stays within the folder. */
    public static void add(Path folder, String name, InputStream content) throws IOException {
        try (content) {
            Files.copy(content, next(folder, name));
        }
    }

    static Path next(Path folder, String name) throws IOException {
        String plain = name.replaceAll(".*/|\\.jar$", "").replaceAll("[^\\w.-]", "_");
        int position = jarsIn(folder).size();
        return folder.resolve(String.format(Locale.ROOT, "%04d-%s.jar", position, plain));
    }

    private static void add(Path folder, Path jar) throws IOException {
        add(folder, jar.toString(), Files.newInputStream(jar));
    }

    /** A zip's directory holds a checksum of each entry, which spares reading tens of megabytes. */
    private static List<String> fingerprint(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
                    .toList();
        }
    }

    /** The JVM reads these attributes itself only under {@code -jar}. */
    private static List<String> moduleOptions(Attributes attributes) {
        return Stream.of("Add-Opens", "Add-Exports")
                .flatMap(name -> words(attributes, name)
                        .map(target -> "--" + name.toLowerCase(Locale.ROOT) + "=" + target + "=ALL-UNNAMED"))
                .toList();
    }

    private static Stream<String> words(Attributes attributes, String name) {
        return Stream.ofNullable(attributes.getValue(name))
                .flatMap(value -> Stream.of(value.split(" ", -1)))
                .filter(word -> !word.isEmpty());
    }

    private static void requireExists(Path file) {
        if (!Files.exists(file)) {
            throw new StackException(file + " does not exist: build it first");
        }
    }
}
