package dev.chargeonce.system;

import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import dev.chargeonce.runtime.stack.ServiceSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads services and dependencies.
 *
 * @param folder that of the system file
 * @param neighbours all whose address a service can be told
 */
record ServiceReader(Path folder, Variables variables, List<String> neighbours, ServersReader servers) {
    static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,39}");
    private static final Pattern DATABASE = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,62}");
    private static final List<String> RESERVED = List.of("gateway", "postgres", "kafka", "later");

    private static final List<String> OF_ANY_PROGRAM =
            List.of("jar", "classpath", "image", "command", "args", "folder", "java", "port", "env", "ready");

    private static final String[] OF_A_SERVICE = Stream.concat(
                    OF_ANY_PROGRAM.stream(), Stream.of("instances", "database", "login", "sql"))
            .toArray(String[]::new);
    private static final String[] OF_A_CONDITIONAL_VALUE = {"value", "when"};

    static String requireName(String name, Value value) {
        if (!NAME.matcher(name).matches() || RESERVED.contains(name)) {
            throw value.error("a service's name is lower-case letters, digits and '-', and none of " + RESERVED
                    + ", unlike '" + name + "'");
        }
        return name;
    }

    /** The variables of a service that are given as {@code {value, when}}, whether or not they apply. */
    static Map<String, String> conditionalValues(Value service) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Value group : service.fields(OF_A_SERVICE).items("env")) {
            group.mapping((name, value) -> value).forEach((name, value) -> {
                if (value.isMapping() && !name.equals("when")) {
                    values.put(
                            name,
                            value.fields(OF_A_CONDITIONAL_VALUE).get("value").text());
                }
            });
        }
        return values;
    }

    Service service(String name, Value value) {
        Fields service = value.fields(OF_A_SERVICE);
        Optional<String> database = service.text("database");
        if (database.filter(text -> !DATABASE.matcher(text).matches()).isPresent()) {
            throw service.get("database").error("a database's name is letters, digits, '_' and '-'");
        }
        if (database.isEmpty() && service.find("sql").isPresent()) {
            throw service.get("sql").error("SQL files need a 'database' to run in");
        }
        if (database.isEmpty() && service.find("login").isPresent()) {
            throw service.get("login").error("a login needs a 'database' to log in to");
        }
        List<String> known = new ArrayList<>(List.of("port", "host", "instance"));
        known.addAll(servers.placeholders(database.isPresent()));
        neighbours.forEach(neighbour -> known.addAll(Service.addressesOf(neighbour)));
        Service read = read(name, value, service, known);
        if (!read.sqlFiles().isEmpty()
                && read.servers().stream().filter(servers::holdsDatabases).count() > 1) {
            throw service.get("sql")
                    .error(name + " has a database on several servers, so it is not clear where these run");
        }
        return read;
    }

    Service dependency(String name, Value value) {
        return read(name, value, value.fields(OF_ANY_PROGRAM.toArray(String[]::new)), List.of("port", "host"));
    }

    private Service read(String name, Value value, Fields service, List<String> known) {
        if (Collections.disjoint(service.names(), List.of("jar", "image", "command"))) {
            throw value.error(name + " needs 'jar', 'command' or 'image'");
        }
        int instances =
                service.find("instances").map(count -> count.number(1, 8)).orElse(1);
        if (instances > 1 && service.find("port").isPresent()) {
            throw service.get("port").error("several instances cannot share a fixed port; give each ${port}");
        }
        Function<Value, String> checked =
                text -> Placeholders.check(text, known, variables.values().keySet());
        Optional<Value> ready = service.find("ready");
        Map<String, String> environment = environment(service, checked);
        List<String> arguments = service.items("args").stream().map(checked).toList();
        List<String> used = new ArrayList<>(Service.placeholdersIn(environment, command(service), arguments));
        used.retainAll(known);
        return new Service(
                name,
                value.place(),
                service.text("jar").map(folder::resolve).orElse(null),
                service.texts("classpath").stream().map(folder::resolve).toList(),
                service.text("image").orElse(null),
                command(service),
                service.text("folder").map(folder::resolve).orElse(folder),
                instances,
                service.text("database").orElse(null),
                service.find("login").map(DatabaseLogin::read).orElse(null),
                servers.usedBy(used, service.find("database").isPresent()),
                service.texts("sql").stream().map(folder::resolve).toList(),
                environment,
                ready.filter(Value::isSingle)
                        .map(Value::text)
                        .map(path -> path.startsWith("/") ? path : "/" + path)
                        .orElse(null),
                new ServiceSpec.Options(
                        arguments,
                        service.find("port").map(port -> port.number(1, 65_535)).orElse(null),
                        service.text("java").map(folder::resolve).orElse(null),
                        ready.filter(how -> !how.isSingle())
                                .map(how -> how.fields("log").get("log").text())
                                .orElse(null)));
    }

    private Map<String, String> environment(Fields service, Function<Value, String> checked) {
        Map<String, String> environment = new LinkedHashMap<>();
        service.find("env")
                .map(variables::entries)
                .orElse(Map.of())
                .forEach((name, value) ->
                        variables.ifItApplies(value).map(checked).ifPresent(text -> environment.put(name, text)));
        return environment;
    }

    private static List<String> command(Fields service) {
        service.find("command")
                .filter(command -> command.isSingle() && command.text().matches("[^/]+ .*"))
                .ifPresent(command -> {
                    throw command.error("a command is a list of words, as in [node, index.js]");
                });
        return service.texts("command");
    }
}
