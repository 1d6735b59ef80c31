package dev.chargeonce.technology;

import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * What a technology is given to make one server.
 *
 * @param privateLink opens a link to this server for the harness's own clients, which no fault can strike
 * @param logins the password of each user that a service brings; neither has a quote or a backslash
 */
public record ServerSetup(
        ServerDefinition definition,
        Stack stack,
        KnownDatabases knownDatabases,
        Function<Protocol, InetSocketAddress> privateLink,
        Map<String, String> logins) {
    public ServerSetup(
            ServerDefinition definition,
            Stack stack,
            KnownDatabases knownDatabases,
            Function<Protocol, InetSocketAddress> privateLink) {
        this(definition, stack, knownDatabases, privateLink, Map.of());
    }

    /** The password of the harness's own account, which is fresh unless a service logs in under the same name. */
    public String passwordOf(String user) {
        return logins.getOrDefault(user, freshPassword());
    }

    /** Makes the services' own accounts, but for the harness's. The statement takes the user, and then the password. */
    public void addLogins(Store store, String ownUser, String statement) {
        logins.forEach((user, password) -> {
            if (!user.equals(ownUser)) {
                store.runScript(
                        "the login of " + user, definition.databases().get(0), statement.formatted(user, password));
            }
        });
    }

    /** Any user of the machine can reach a server's port. Only letters and digits, as it goes into URLs and SQL. */
    public static String freshPassword() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
