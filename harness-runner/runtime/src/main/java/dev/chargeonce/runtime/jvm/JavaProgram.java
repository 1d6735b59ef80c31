package dev.chargeonce.runtime.jvm;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A main class on a flat classpath.
 *
 * @param jars cached, and so unchanging: a class-data archive can cover them
 * @param extras follow the jars and are read where they lie
 */
public record JavaProgram(List<Path> jars, List<Path> extras, List<String> options, String mainClass) {
    private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

    /** A JVM here lives for seconds on few cores. The heap starts large enough to boot without a full collection. */
    private static final List<String> QUICK_START = List.of(
            "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms192m", "-XX:MetaspaceSize=192m", "-Xshare:auto");

    /**
     * JDK 17 writes into an archive's read-only part as it links an old class that has a {@code jsr}, as Byte Buddy's do
     * (JDK-8302795). That part is writable only if the archive had to be moved, and no archive can stay at address 0.
     */
    static final List<String> DUMP =
            List.of("-Xshare:dump", "-XX:SharedBaseAddress=0", "-XX:+UseSerialGC", "-XX:-UsePerfData");

    public JavaProgram withOptions(List<String> more) {
        return new JavaProgram(
                jars, extras, Stream.concat(options.stream(), more.stream()).toList(), mainClass);
    }

    /** The arguments of a {@code java} command that will run in the given environment. */
    public List<String> arguments(List<String> moreOptions, Map<String, String> environment) {
        List<String> words = new ArrayList<>(QUICK_START);
        // A JVM that is given two collectors refuses to start.
        if (environment.values().stream().noneMatch(COLLECTOR.asPredicate())) {
            words.add("-XX:+UseSerialGC");
        }
        words.addAll(options);
        words.addAll(moreOptions);
        words.addAll(List.of("-cp", join(Stream.concat(jars.stream(), extras.stream())), mainClass));
        return words;
    }

    /** The arguments of a {@code java} command that writes an archive of the listed classes. */
    public List<String> dumpArguments(Path classList, Path archive) {
        return Stream.concat(
                        DUMP.stream(),
                        Stream.of(
                                "-XX:SharedClassListFile=" + classList,
                                "-XX:SharedArchiveFile=" + archive,
                                "-cp",
                                join(jars.stream())))
                .toList();
    }

    private static String join(Stream<Path> classpath) {
        return classpath.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
