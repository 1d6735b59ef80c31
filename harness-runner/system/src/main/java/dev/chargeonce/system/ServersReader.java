package dev.chargeonce.system;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out which servers a system has: those that it declares, and one of each kind whose placeholders a service uses,
 * such as {@code ${postgres.jdbcUrl}}.
 */
final class ServersReader {
    /** A scenario's {@code link} and {@code node} take a server's name, or one of these. */
    private static final List<String> RESERVED =
            List.of("all", "service", "http", "webhook", "gateway", "database", "key-value", "broker");

    private final List<ServerKind> kinds;
    private final Collection<String> atFixedHosts;
    private final Map<String, String> imageOfKind = new HashMap<>();
    private final Map<String, ServerDefinition> declared = new LinkedHashMap<>();
    private final Map<String, ServerKind> available = new LinkedHashMap<>();

    /** A service, dependency or stub keeps its name, even if that is also a kind of server. */
    ServersReader(Fields top, List<ServerKind> kinds, List<String> taken, Variables variables) {
        this.kinds = kinds;
        this.atFixedHosts =
                top.mapping("hosts", (host, target) -> target.text()).values();
        top.find("images")
                .map(images -> images.fields(kindNames().toArray(String[]::new)))
                .ifPresent(images -> images.names()
                        .forEach(kind -> imageOfKind.put(kind, images.get(kind).text())));
        top.mapping("servers", (name, value) -> value).forEach((name, value) -> declare(name, value, taken, variables));
        kinds.stream()
                .filter(kind -> !taken.contains(kind.name()))
                .forEach(kind -> available.putIfAbsent(kind.name(), kind));
    }

    private void declare(String name, Value value, List<String> taken, Variables variables) {
        Optional<Fields> fields =
                value.isMapping() ? Optional.of(value.fields("kind", "image", "settings", "when")) : Optional.empty();
        ServerKind kind = kinds.get(kindNames()
                .indexOf(fields.map(given -> given.get("kind")).orElse(value).oneOf("kind of server", kindNames())));
        if (!ServiceReader.NAME.matcher(name).matches() || RESERVED.contains(name)) {
            throw value.error("a server's name is lower-case letters, digits and '-', and none of " + RESERVED
                    + ", unlike '" + name + "'");
        }
        if (taken.contains(name) || (kindNames().contains(name) && !name.equals(kind.name()))) {
            throw value.error("the name '" + name + "' is taken");
        }
        if (fields.map(variables::allow).orElse(true)) {
            available.put(name, kind);
            declared.put(
                    name,
                    new ServerDefinition(
                            name,
                            kind,
                            value.place(),
                            fields.flatMap(given -> given.text("image")).orElse(imageOfKind.get(kind.name())),
                            fields.map(given -> given.mapping("settings", ServersReader::setting))
                                    .orElse(Map.of()),
                            List.of()));
        }
    }

    private static String setting(String name, Value value) {
        if (!name.matches("[A-Za-z][\\w.-]*") || value.text().chars().anyMatch(Character::isISOControl)) {
            throw value.error("a setting has a name of letters, digits, '.', '_' and '-', and a value of one line");
        }
        return value.text();
    }

    private List<String> kindNames() {
        return kinds.stream().map(ServerKind::name).toList();
    }

    /** Those of a database server are only for a service that has a database. */
    List<String> placeholders(boolean hasDatabase) {
        return available.entrySet().stream()
                .filter(server -> hasDatabase || server.getValue().role() != ServerRole.DATABASE)
                .flatMap(server -> server.getValue().placeholders().stream().map(name -> server.getKey() + "." + name))
                .toList();
    }

    /**
     * The servers of a service, which include those that a fixed host leads to. One that has a database and is not told
     * where gets the first such server.
     */
    List<String> usedBy(List<String> placeholders, boolean hasDatabase) {
        List<String> used = new ArrayList<>(available.keySet());
        used.removeIf(server -> placeholders.stream().noneMatch(name -> name.startsWith(server + ".")));
        available.keySet().stream()
                .filter(server -> atFixedHosts.contains(server) && !holdsDatabases(server) && !used.contains(server))
                .forEach(used::add);
        if (hasDatabase && used.stream().noneMatch(this::holdsDatabases)) {
            available.keySet().stream()
                    .filter(this::holdsDatabases)
                    .min(Comparator.comparing(server -> !atFixedHosts.contains(server)))
                    .ifPresent(used::add);
        }
        return used;
    }

    boolean holdsDatabases(String server) {
        return requireNonNull(available.get(server)).role() == ServerRole.DATABASE;
    }

    List<ServerDefinition> serversOf(List<Service> services) {
        List<ServerDefinition> servers = new ArrayList<>();
        available.forEach((name, kind) -> {
            List<Service> users = services.stream()
                    .filter(service -> service.servers().contains(name))
                    .toList();
            ServerDefinition given = declared.get(name);
            requireOnePasswordEach(holdsDatabases(name) ? users : List.of());
            if (!users.isEmpty()) {
                servers.add(new ServerDefinition(
                        name,
                        kind,
                        given == null ? users.get(0).place() : given.place(),
                        given == null ? imageOfKind.get(kind.name()) : given.image(),
                        given == null ? Map.of() : given.settings(),
                        holdsDatabases(name) ? databasesOf(users) : List.of()));
            } else if (given != null) {
                throw new BadInput(given.place() + ": no service is given the address of '" + name + "', as by ${"
                        + name + "." + kind.placeholders().get(0) + "}, and none of 'hosts' leads to it");
            }
        });
        return List.copyOf(servers);
    }

    private static void requireOnePasswordEach(List<Service> users) {
        Map<String, DatabaseLogin> logins = new HashMap<>();
        for (Service service : users) {
            DatabaseLogin login = service.login();
            if (login != null
                    && !logins.computeIfAbsent(login.user(), any -> login).equals(login)) {
                throw new BadInput(
                        service.place() + ": another service logs in as '" + login.user() + "' with another password");
            }
        }
    }

    private static List<String> databasesOf(List<Service> users) {
        return users.stream()
                .flatMap(service -> Stream.ofNullable(service.database()))
                .distinct()
                .sorted()
                .toList();
    }
}
