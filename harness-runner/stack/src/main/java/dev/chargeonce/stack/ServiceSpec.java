package dev.chargeonce.stack;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a service. The local runtime runs the jar, else the command; containers run the image, else the jar.
 *
 * @param classpath jars or folders that follow the jar's own classpath
 * @param workingFolder where a local process runs, and what relative paths start from
 * @param environmentForPort given the port that the stack picked for the service
 * @param readyPath answers a GET with 2xx once the service is ready; with none, an accepted connection is enough
 */
public record ServiceSpec(
        String name,
        @Nullable Path jar,
        List<Path> classpath,
        @Nullable String image,
        List<String> command,
        Path workingFolder,
        IntFunction<Map<String, String>> environmentForPort,
        @Nullable String readyPath) {
    public ServiceSpec {
        Path base = workingFolder.toAbsolutePath();
        workingFolder = base;
        jar = jar == null ? null : base.resolve(jar);
        classpath =
                classpath.stream().map(entry -> base.resolve(entry).normalize()).toList();
        command = List.copyOf(command);
    }
}
