package dev.chargeonce.mysql.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.mysql.dialect.Dialect;
import dev.chargeonce.mysql.server.Login;
import dev.chargeonce.sql.Connections;
import dev.chargeonce.sql.JdbcDialect;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the harness speaks to the server through MariaDB's driver, which serves MySQL too. */
public record MySqlJdbc(Supplier<InetSocketAddress> address, Login login) implements JdbcDialect {
    /** The server is shutting down, or the connection was killed. */
    private static final Set<Integer> DOWN = Set.of(1053, 1927, 4031);

    /** A value was cut short, or is not of its column's type. */
    private static final Set<Integer> WRONG_VALUE = Set.of(1265, 1292, 1366, 1411, 1525);

    /** A warning quotes no more of a value for sure. */
    private static final int QUOTED_CHARACTERS = 24;

    @Override
    public Connection connect(String database) throws SQLException {
        return login.connect(address.get(), database, Connections.TIMEOUT_SECONDS * 1000);
    }

    @Override
    public void bind(PreparedStatement statement, int index, String value) throws SQLException {
        statement.setString(index, value);
    }

    @Override
    public boolean isDown(SQLException error) {
        return DOWN.contains(error.getErrorCode());
    }

    @Override
    public boolean isWrongValue(SQLException error) {
        return WRONG_VALUE.contains(error.getErrorCode());
    }

    /** Compared with a number, 'abc' counts as 0 and '7f3a' as 7, so it would find the rows of another. */
    @Override
    public void requireValuesAsGiven(PreparedStatement executed, List<String> values) throws SQLException {
        for (SQLWarning warning = executed.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            String message = String.valueOf(warning.getMessage());
            if (isWrongValue(warning) && values.stream().anyMatch(value -> message.contains(asQuoted(value)))) {
                throw warning;
            }
        }
    }

    /** A warning may spell what is not ASCII in another way. */
    private static String asQuoted(String value) {
        String plain = value.replaceFirst("(?s)[^ -~].*", "");
        return "'"
                + (plain.equals(value) && value.length() <= QUOTED_CHARACTERS
                        ? value + "'"
                        : plain.substring(0, Math.min(plain.length(), QUOTED_CHARACTERS)));
    }

    @Override
    public @Nullable String text(ResultSet row, int column) throws SQLException {
        ResultSetMetaData layout = row.getMetaData();
        if (layout.getColumnTypeName(column).equals("BIT")) {
            byte[] bits = row.getBytes(column);
            return bits == null ? null : new BigInteger(1, bits).toString();
        }
        if (layout.getColumnType(column) == Types.TIMESTAMP && layout.getScale(column) > 0) {
            // The driver pads the fraction to six digits, which the server does not.
            String time = row.getString(column);
            return time == null ? null : time.replaceFirst("(\\.\\d{" + layout.getScale(column) + "})0+$", "$1");
        }
        if (!Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB)
                .contains(layout.getColumnType(column))) {
            return row.getString(column);
        }
        byte[] bytes = row.getBytes(column);
        if (bytes == null) {
            return null;
        }
        boolean isUuid = bytes.length == Dialect.UUID_BYTES && layout.getPrecision(column) == Dialect.UUID_BYTES;
        return isUuid ? Dialect.uuid(bytes) : new String(bytes, UTF_8);
    }
}
