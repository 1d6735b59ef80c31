package dev.chargeonce.runtime.stack;

import dev.chargeonce.runtime.node.Probe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a service. The local runtime runs the jar, else the command; containers run the image, else the jar.
 *
 * @param classpath jars or folders that follow the jar's own classpath
 * @param workingFolder where a local process runs, and what relative paths start from
 * @param environmentForPort given the port that the stack picked for the service
 * @param readyPath answers a GET with 2xx once the service is ready; with none, an accepted connection is enough
 * @param network missing for a program that may connect to anything
 */
public record ServiceSpec(
        String name,
        @Nullable Path jar,
        List<Path> classpath,
        @Nullable String image,
        List<String> command,
        Path workingFolder,
        IntFunction<Map<String, String>> environmentForPort,
        @Nullable String readyPath,
        Options options,
        @Nullable NetworkRules network) {

    /** Stands for the service's port in its command and arguments. No real argument can hold a NUL. */
    public static final String PORT = "\0port";

    /**
     * What only some services need.
     *
     * @param port the one on which it listens, whatever it is told
     * @param javaHome the JDK that runs its jar in the local runtime
     * @param readyLog text in its output that shows it to be ready
     */
    public record Options(
            List<String> arguments,
            @Nullable Integer port,
            @Nullable Path javaHome,
            @Nullable String readyLog) {
        public static final Options NONE = new Options(List.of(), null, null, null);
    }

    public ServiceSpec {
        Path base = workingFolder.toAbsolutePath();
        workingFolder = base;
        jar = jar == null ? null : base.resolve(jar);
        classpath =
                classpath.stream().map(entry -> base.resolve(entry).normalize()).toList();
        command = List.copyOf(command);
    }

    public ServiceSpec(
            String name,
            @Nullable Path jar,
            List<Path> classpath,
            @Nullable String image,
            List<String> command,
            Path workingFolder,
            IntFunction<Map<String, String>> environmentForPort,
            @Nullable String readyPath,
            Options options) {
        this(name, jar, classpath, image, command, workingFolder, environmentForPort, readyPath, options, null);
    }

    public ServiceSpec within(NetworkRules rules) {
        return new ServiceSpec(
                name, jar, classpath, image, command, workingFolder, environmentForPort, readyPath, options, rules);
    }

    /** The probe that the service asks for, if an accepted connection is not enough. */
    public Optional<Probe> probe() {
        return Optional.ofNullable(options.readyLog())
                .map(Probe::logged)
                .or(() -> Optional.ofNullable(readyPath).map(Probe::service));
    }

    public List<String> command(int port) {
        return withPort(Stream.concat(command.stream(), options.arguments.stream()), port);
    }

    public List<String> arguments(int port) {
        return withPort(options.arguments.stream(), port);
    }

    private static List<String> withPort(Stream<String> words, int port) {
        return words.map(word -> word.replace(PORT, String.valueOf(port))).toList();
    }
}
