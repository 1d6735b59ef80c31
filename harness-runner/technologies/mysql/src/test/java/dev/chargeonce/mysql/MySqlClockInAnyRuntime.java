package dev.chargeonce.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chargeonce.technology.Technology;
import dev.chargeonce.testkit.ServerClockContract;
import dev.chargeonce.testkit.Soon;
import dev.chargeonce.testkit.TestServer;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class MySqlClockInAnyRuntime extends ServerClockContract {
    private static final String MICROS = "select round(unix_timestamp(%s) * 1000000) as micros";

    private final List<Connection> open = new ArrayList<>();

    @Override
    protected Technology technology() {
        return new MySql();
    }

    @BeforeAll
    void makeTables() {
        server().store().runScript("a test", TestServer.DATABASE, """
                create table seats (id int primary key, holder int,
                  made datetime(6) default current_timestamp(6), changed datetime(6) on update current_timestamp(6));
                insert into seats (id) values (1), (2);""");
    }

    private Connection connect(InetSocketAddress link, String driver, String... statements) throws SQLException {
        Map<String, String> told = server().placeholders(link);
        Connection connection = DriverManager.getConnection(
                told.get(driver) + "?useServerPrepStmts=true&allowPublicKeyRetrieval=true",
                told.get("user"),
                told.get("password"));
        open.add(connection);
        for (String sql : statements) {
            run(connection, sql);
        }
        return connection;
    }

    private Connection connect(String... statements) throws SQLException {
        return connect(link(), "jdbcUrl", statements);
    }

    @AfterEach
    void closeConnections() throws SQLException {
        for (Connection connection : open) {
            connection.abort(Runnable::run);
        }
        open.clear();
    }

    private static String run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? String.valueOf(statement.getResultSet().getString(1))
                    : "";
        }
    }

    private static int errorOf(Connection connection, String sql) {
        try {
            run(connection, sql);
            return 0;
        } catch (SQLException e) {
            return e.getErrorCode();
        }
    }

    private static Instant time(Connection connection, String expression) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(MICROS.formatted(expression));
                ResultSet row = query.executeQuery()) {
            row.next();
            return Instant.EPOCH.plus(row.getLong(1), ChronoUnit.MICROS);
        }
    }

    @Override
    protected Instant timeOfService(InetSocketAddress link) throws SQLException {
        return time(connect(link, "mariadbUrl"), "now(6)");
    }

    @Override
    protected Instant timeOfHarness() {
        String micros = server().query(MICROS.formatted("now(6)")).get(0).get("micros");
        return Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS);
    }

    @Override
    protected Waiter waiter(InetSocketAddress link, Duration timeout) throws SQLException {
        Connection holder = connect("begin", "select 1 from seats where id = 1 for update");
        Connection waiting = connect(
                link,
                "jdbcUrl",
                "set innodb_lock_wait_timeout = 60 * " + timeout.toMinutes(),
                "begin",
                "insert into seats (id) values (9)");
        return new Waiter() {
            @Override
            public boolean timesOut() throws SQLException {
                return errorOf(waiting, "update seats set holder = 7 where id = 1") == 1205
                        && run(waiting, "select count(*) from seats where id = 9")
                                .equals("1");
            }

            @Override
            public void close() throws SQLException {
                holder.close();
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbcUrl", "mariadbUrl"})
    void everyWayToReadTheTimeFollows(String driver) throws SQLException {
        Connection service = connect(link(), driver, "create or replace view present as select now() as at");
        for (String expression : List.of(
                "sysdate(3)", "current_timestamp", "", "timestamp(curdate(), curtime())", "(select at from present)")) {
            skip(HOUR);
            assertThat(time(service, expression)).as(expression).isCloseTo(runTime(), within(SLACK));
        }
    }

    @Test
    void defaultsFollowAndTheCountOfRowsSurvives() throws SQLException {
        Connection service = connect();
        skip(HOUR);
        run(service, "insert into seats (id) values (3)");
        assertIsRunTime(time(service, "(select made from seats where id = 3)"));
        skip(HOUR);
        run(service, "update seats set holder = 1 where id = 3");

        assertThat(run(service, "select row_count(), now()")).isEqualTo("1");
        assertIsRunTime(time(service, "(select changed from seats where id = 3)"));
    }

    @Test
    void anOrphanedTransactionTimesOutAndFreesWhoWaitsForIt() throws Exception {
        Connection orphan = connect("set wait_timeout = 3600", "begin", "update seats set holder = 5 where id = 2");
        Connection waiting = connect("set innodb_lock_wait_timeout = 7200");
        Future<String> holder = inBackground(() -> run(waiting, "select holder from seats where id = 2 for update"));
        awaitQuery("select holder%");
        skip(HOUR.minus(SLACK));
        assertThat(holder).isNotDone();
        skip(SLACK);

        assertThat(resultOf(holder)).isEqualTo("null");
        assertThatThrownBy(() -> run(orphan, "commit")).isInstanceOf(SQLException.class);
    }

    private String awaitQuery(String like) {
        String query = "select id from information_schema.processlist where info like :text";
        Soon.until(() -> !server().query(query, Map.of("text", like)).isEmpty());
        return server().query(query, Map.of("text", like)).get(0).get("id");
    }

    @Test
    void theTimeoutsOfAStatementAndOfAWaitForATableFire() throws Exception {
        connect("lock tables seats write");
        Connection waiting = connect("set lock_wait_timeout = 7200");
        boolean mariaDb = run(waiting, "select version()").contains("MariaDB");
        String limited = mariaDb
                ? "set statement max_statement_time=3600 for select 1 from seats"
                : "select /*+ MAX_EXECUTION_TIME(3600000) */ 1 from seats";
        Future<Integer> first = inBackground(() -> errorOf(waiting, limited));
        awaitRoom(HOUR);
        skip(HOUR);
        assertThat(resultOf(first)).isEqualTo(mariaDb ? 1969 : 3024);

        Future<Integer> second = inBackground(() -> errorOf(waiting, "select 1 from seats"));
        awaitRoom(HOUR.multipliedBy(2));
        skip(HOUR.multipliedBy(2));
        assertThat(resultOf(second)).isEqualTo(1205);
    }

    @ParameterizedTest
    @ValueSource(strings = {"select sleep(3600)", "select get_lock('job', 3600)"})
    void noTimeIsSkippedOverASleepOrAWaitForANamedLock(String sql) throws Exception {
        connect("select get_lock('job', 30)");
        Connection sleeper = connect();
        Future<Integer> sleep = inBackground(() -> errorOf(sleeper, sql));
        String session = awaitQuery(sql);

        assertThat(clock().room()).isZero();
        server().query("kill query " + session);
        resultOf(sleep);
    }
}
