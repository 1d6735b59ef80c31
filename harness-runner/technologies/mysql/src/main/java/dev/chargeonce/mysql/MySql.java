package dev.chargeonce.mysql;

import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.mysql.dialect.Dialect;
import dev.chargeonce.mysql.dialect.MySqlErrors;
import dev.chargeonce.sql.NamedParameters;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.technology.Technology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** MySQL and MariaDB: commits are steps, and the binlog says what they wrote. */
public final class MySql implements Technology {
    private static final ServerKind KIND = new ServerKind(
            "mysql",
            ServerRole.DATABASE,
            List.of("jdbcUrl", "mariadbUrl", "url", "host", "port", "database", "user", "password"),
            new MySqlErrors(),
            Optional.of(new NamedParameters(Dialect.TEXT)));

    @Override
    public ServerKind kind() {
        return KIND;
    }

    @Override
    public OptionalInt usualPort() {
        return OptionalInt.of(3306);
    }

    @Override
    public ServerAdapter open(ServerSetup setup) {
        return new MySqlAdapter(setup);
    }
}
