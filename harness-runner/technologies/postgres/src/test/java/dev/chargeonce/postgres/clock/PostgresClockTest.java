package dev.chargeonce.postgres.clock;

import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import dev.chargeonce.postgres.Postgres;
import java.sql.ResultSet;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.testkit.Spy;
import org.junit.jupiter.api.Test;
import dev.chargeonce.testkit.TestServer;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Statement;
import java.sql.SQLException;
class PostgresClockTest {
    @Test
    void everyWayToReadTheTimeFollows() throws SQLException {
        try (TestServer server = new TestServer(new Postgres(), RuntimeKind.LOCAL, TestServer.definition(new Postgres(), Map.of()))) {
            Map<String, String> told = server.placeholders(server.link(new Spy()));
            try (Connection connection = DriverManager.getConnection(told.get("jdbcUrl"), told.get("user"), told.get("password"));
                    Statement statement = connection.createStatement()) {
                server.adapter().clock().orElseThrow().moveTo(Duration.ofDays(3));
                for (String time : List.of("now()", "CURRENT_TIMESTAMP", "current_timestamp(3)", "localtimestamp(2)", "clock_timestamp()", "statement_timestamp()", "timeofday()", "timestamp 'now'")) {
                    try (ResultSet row = statement.executeQuery("select extract(epoch from (" + time + ")::timestamptz)")) {
                        row.next();
                        assertThat(row.getDouble(1) - Instant.now().getEpochSecond()).as(time).isBetween(259_100.0, 259_300.0);
                    }
                }
            }
        }
    }
}
