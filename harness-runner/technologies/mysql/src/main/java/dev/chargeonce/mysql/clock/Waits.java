package dev.chargeonce.mysql.clock;

import dev.chargeonce.mysql.dialect.Flavour;
import dev.chargeonce.sql.Connections;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the server's sessions waited for, at one look. InnoDB's table of who waits is up to 100 ms old, so only the
 * number of its waits is read: if that covers all the sessions that are at work, each waits for a row.
 */
record Waits(Map<Long, Kind> bySession, boolean isComplete) {
    static final Waits NOT_ASKED = new Waits(Map.of(), false);

    enum Kind {
        CLIENT,
        ROW_LOCK,
        TABLE_LOCK,
        OTHER
    }

    private static final Pattern TABLE_LOCK = Pattern.compile("Waiting for .* lock");
    private static final String COUNT_ON_MARIADB = "show global status like 'Innodb_row_lock_current_waits'";
    private static final String COUNT_ON_MYSQL =
            "select 'waits', count(distinct requesting_engine_transaction_id) from performance_schema.data_lock_waits";

    static Waits ask(Connections connections, Flavour flavour, Set<Long> pending) {
        Map<Long, Kind> kinds = new HashMap<>();
        connections
                .ask("", "show processlist", row -> Map.entry(row.getLong("Id"), kindOf(row)))
                .forEach(session -> kinds.put(session.getKey(), session.getValue()));
        kinds.keySet().retainAll(pending);
        long atWork = kinds.values().stream().filter(Kind.OTHER::equals).count();
        String count = flavour.isMariaDb() ? COUNT_ON_MARIADB : COUNT_ON_MYSQL;
        if (atWork > 0 && connections.ask("", count, row -> row.getLong(2)).equals(List.of(atWork))) {
            kinds.replaceAll((session, kind) -> kind == Kind.OTHER ? Kind.ROW_LOCK : kind);
        }
        return new Waits(kinds, true);
    }

    private static Kind kindOf(ResultSet row) throws SQLException {
        if ("Sleep".equals(row.getString("Command"))) {
            return Kind.CLIENT;
        }
        return TABLE_LOCK.matcher(String.valueOf(row.getString("State"))).matches() ? Kind.TABLE_LOCK : Kind.OTHER;
    }
}
