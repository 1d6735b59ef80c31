package dev.chargeonce.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.chargeonce.input.BadInput;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.runtime.stack.ServiceSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to start one service, or something that it depends on.
 *
 * @param place where the system file says so
 * @param servers the names of those that it uses
 * @param sqlFiles run in its database before it starts
 */
public record Service(
        String name,
        String place,
        @Nullable Path jar,
        List<Path> classpath,
        @Nullable String image,
        List<String> command,
        Path folder,
        int instances,
        @Nullable String database,
        @Nullable DatabaseLogin login,
        List<String> servers,
        List<Path> sqlFiles,
        Map<String, String> environment,
        @Nullable String readyPath,
        ServiceSpec.Options options) {

    public boolean hasFixedPort() {
        return options.port() != null;
    }

    public boolean usesGateway() {
        return uses(Address.GATEWAY);
    }

    /** Whether it is told the address of this other service, dependency or stub. */
    public boolean uses(String neighbour) {
        return !Collections.disjoint(placeholders(), addressesOf(neighbour));
    }

    static List<String> addressesOf(String neighbour) {
        return List.of(neighbour + ".url", neighbour + ".host", neighbour + ".port");
    }

    public List<String> placeholders() {
        return placeholdersIn(environment, command, options.arguments());
    }

    static List<String> placeholdersIn(Map<String, String> environment, List<String> command, List<String> arguments) {
        return Placeholders.in(environment.values() + " " + command + " " + arguments);
    }

    /** A command may have a shell's own variables, so what is not among these values stays as it is there. */
    public ServiceSpec spec(String instance, Map<String, String> values) {
        Map<String, String> all = new HashMap<>(values);
        all.put("port", ServiceSpec.PORT);
        UnaryOperator<String> fill = text -> Placeholders.fill(text, name -> requireNonNull(all.get(name)));
        return new ServiceSpec(
                instance,
                jar,
                classpath,
                image,
                command.stream().map(word -> Placeholders.fillSome(word, all)).toList(),
                folder,
                port -> environment.entrySet().stream()
                        .collect(toMap(
                                Map.Entry::getKey,
                                variable -> fill.apply(variable.getValue())
                                        .replace(ServiceSpec.PORT, String.valueOf(port)))),
                readyPath,
                new ServiceSpec.Options(
                        options.arguments().stream().map(fill).toList(),
                        options.port(),
                        options.javaHome(),
                        options.readyLog()));
    }

    /** Files are looked for only when the service is to be started, so that listing scenarios needs no build. */
    public void requireStartableIn(RuntimeKind runtime) {
        boolean local = runtime == RuntimeKind.LOCAL;
        if (jar == null && (local ? command.isEmpty() : image == null)) {
            throw new BadInput(place + ": to run "
                    + (local
                            ? "locally, " + name + " needs 'jar' or 'command'"
                            : "in containers, " + name + " needs 'jar' or 'image'"));
        }
        if (local || image == null) {
            requireAll(Stream.concat(Stream.ofNullable(jar), classpath.stream()), "; has " + name + " been built?");
        }
        requireAll(sqlFiles.stream(), "");
        if (local) {
            requireAll(
                    Stream.concat(
                            Stream.of(folder),
                            Stream.ofNullable(options.javaHome()).map(home -> home.resolve("bin/java"))),
                    "");
        }
    }

    private void requireAll(Stream<Path> paths, String advice) {
        paths.filter(path -> !Files.exists(path)).findFirst().ifPresent(path -> {
            throw new BadInput(place + ": " + path + " does not exist" + advice);
        });
    }
}
