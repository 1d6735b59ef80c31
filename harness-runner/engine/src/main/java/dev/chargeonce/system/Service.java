package dev.chargeonce.system;

import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.stack.RuntimeKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to start one service. {@code place} is where the system file says so. */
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
        Map<String, String> environment,
        @Nullable String readyPath) {

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,39}");
    private static final Pattern DATABASE = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,62}");
    private static final List<String> RESERVED = List.of("gateway", "postgres", "kafka", "later");
    private static final List<String> OF_DATABASE = List.of(
            "postgres.jdbcUrl",
            "postgres.host",
            "postgres.port",
            "postgres.database",
            "postgres.user",
            "postgres.password");

    public boolean usesBroker() {
        return uses("kafka.bootstrap");
    }

    public boolean usesGateway() {
        return uses("gateway.url");
    }

    private boolean uses(String placeholder) {
        return environment.values().stream()
                .anyMatch(value -> Placeholders.in(value).contains(placeholder));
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
            Stream.concat(Stream.ofNullable(jar), classpath.stream())
                    .filter(path -> !Files.exists(path))
                    .findFirst()
                    .ifPresent(path -> {
                        throw new BadInput(place + ": " + path + " does not exist; has " + name + " been built?");
                    });
        }
    }

    static Service read(String name, Value value, Path folder, Variables variables, boolean hasGateway) {
        if (!NAME.matcher(name).matches() || RESERVED.contains(name)) {
            throw value.error("a service's name is lower-case letters, digits and '-', and none of " + RESERVED
                    + ", unlike '" + name + "'");
        }
        Fields service = value.fields("jar", "classpath", "image", "command", "instances", "database", "env", "ready");
        if (Collections.disjoint(service.names(), List.of("jar", "image", "command"))) {
            throw value.error(name + " needs 'jar', 'command' or 'image'");
        }
        Optional<String> database = service.text("database");
        if (database.filter(text -> !DATABASE.matcher(text).matches()).isPresent()) {
            throw service.get("database").error("a database's name is letters, digits, '_' and '-'");
        }
        List<String> known = new ArrayList<>(List.of("port", "host", "instance", "kafka.bootstrap"));
        known.addAll(database.isPresent() ? OF_DATABASE : List.of());
        known.addAll(hasGateway ? List.of("gateway.url") : List.of());
        return new Service(
                name,
                value.place(),
                service.text("jar").map(folder::resolve).orElse(null),
                service.texts("classpath").stream().map(folder::resolve).toList(),
                service.text("image").orElse(null),
                service.texts("command"),
                folder,
                service.find("instances").map(count -> count.number(1, 8)).orElse(1),
                database.orElse(null),
                service.mapping(
                        "env",
                        (any, text) -> Placeholders.check(
                                text, known, variables.values().keySet())),
                service.text("ready")
                        .map(path -> path.startsWith("/") ? path : "/" + path)
                        .orElse(null));
    }
}
