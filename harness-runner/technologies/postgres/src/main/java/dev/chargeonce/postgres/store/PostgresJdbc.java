package dev.chargeonce.postgres.store;

import dev.chargeonce.postgres.server.Login;
import dev.chargeonce.sql.Connections;
import dev.chargeonce.sql.JdbcDialect;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

public record PostgresJdbc(Supplier<InetSocketAddress> server, Login login) implements JdbcDialect {
    private static final String SHUTDOWN_OR_START = "57P";

    @Override
    public Connection connect(String database) throws SQLException {
        return login.connect(server.get(), database, Connections.TIMEOUT_SECONDS);
    }

    @Override
    public void bind(PreparedStatement statement, int index, String value) throws SQLException {
        statement.setObject(index, value, Types.OTHER);
    }

    @Override
    public boolean isDown(SQLException error) {
        return String.valueOf(error.getSQLState()).startsWith(SHUTDOWN_OR_START);
    }

    @Override
    public @Nullable String text(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        // The driver reports money, such as -$1,200.00, as a double. To ask for the type's name would cost a query.
        boolean isMoney =
                text != null && text.contains("$") && row.getMetaData().getColumnType(column) == Types.DOUBLE;
        return isMoney ? text.replaceAll("[$,]", "") : text;
    }
}
