package dev.chargeonce.postgres;

import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.postgres.server.PostgresSql;
import dev.chargeonce.sql.NamedParameters;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.technology.Technology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** PostgreSQL: commits are steps, and logical decoding says what they wrote. */
public final class Postgres implements Technology {
    private static final ServerKind KIND = new ServerKind(
            "postgres",
            ServerRole.DATABASE,
            List.of("jdbcUrl", "url", "host", "port", "database", "user", "password"),
            new SqlStates(),
            Optional.of(new NamedParameters(PostgresSql.DIALECT)));

    @Override
    public ServerKind kind() {
        return KIND;
    }

    @Override
    public OptionalInt usualPort() {
        return OptionalInt.of(5432);
    }

    @Override
    public ServerAdapter open(ServerSetup setup) {
        return new PostgresAdapter(setup);
    }
}
