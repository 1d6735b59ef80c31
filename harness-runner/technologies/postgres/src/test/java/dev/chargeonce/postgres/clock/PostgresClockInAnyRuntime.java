package dev.chargeonce.postgres.clock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.store.TransactionLog;
import dev.chargeonce.postgres.Postgres;
import dev.chargeonce.technology.Technology;
import dev.chargeonce.testkit.ServerClockContract;
import dev.chargeonce.testkit.Soon;
import dev.chargeonce.testkit.TestServer;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

abstract class PostgresClockInAnyRuntime extends ServerClockContract {
    private final List<Connection> open = new ArrayList<>();

    @Override
    protected Technology technology() {
        return new Postgres();
    }

    private Connection connect(InetSocketAddress link, String options) throws SQLException {
        Map<String, String> told = server().placeholders(link);
        Connection connection = DriverManager.getConnection(
                told.get("jdbcUrl") + "?options=" + URLEncoder.encode(options, UTF_8),
                told.get("user"),
                told.get("password"));
        open.add(connection);
        return connection;
    }

    private Connection connect(String... statements) throws SQLException {
        Connection connection = connect(link(), "");
        for (String sql : statements) {
            run(connection, sql);
        }
        return connection;
    }

    @AfterEach
    void closeConnections() throws SQLException {
        for (Connection connection : open) {
            connection.close();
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

    private static String errorOf(Connection connection, String sql) {
        try {
            run(connection, sql);
            return "none";
        } catch (SQLException e) {
            return e.getSQLState() + " " + e.getMessage();
        }
    }

    private static Instant time(Connection connection, String expression) throws SQLException {
        return Instant.EPOCH.plusNanos(1_000
                * Long.parseLong(run(
                        connection,
                        "select (extract(epoch from (" + expression + ")::timestamptz) * 1000000)::bigint")));
    }

    @Override
    protected Instant timeOfService(InetSocketAddress link) throws SQLException {
        return time(connect(link, ""), "current_timestamp");
    }

    @Override
    protected Instant timeOfHarness() {
        Map<String, String> row = server().query("select extract(epoch from current_timestamp)::bigint as at")
                .get(0);
        return Instant.ofEpochSecond(Long.parseLong(row.get("at")));
    }

    @Override
    protected Waiter waiter(InetSocketAddress link, Duration timeout) throws SQLException {
        Connection holder = connect("select pg_advisory_lock(1)");
        Connection waiting = connect(link, "-c lock_timeout=" + timeout.toSeconds() + "s");
        return new Waiter() {
            @Override
            public boolean timesOut() {
                return errorOf(waiting, "select pg_advisory_lock(1)").matches("55P03 .*due to lock timeout");
            }

            @Override
            public void close() throws SQLException {
                holder.close();
            }
        };
    }

    @Test
    void everyWayToReadTheTimeFollows() throws SQLException {
        Connection service = connect();
        skip(Duration.ofDays(3));
        for (String expression : List.of(
                "now()",
                "pg_catalog.transaction_timestamp()",
                "statement_timestamp()",
                "clock_timestamp()",
                "timeofday()",
                "CURRENT_TIMESTAMP (3)",
                "localtimestamp",
                "localtimestamp(2)",
                "current_date + current_time",
                "current_date + current_time(1)",
                "'today'::date + localtime",
                "date 'yesterday' + 1 + localtime(0)",
                "timestamp with time zone 'now'",
                "cast('now' as timestamp)",
                "('now'::text)::timestamp")) {
            assertThat(time(service, expression)).as(expression).isCloseTo(runTime(), within(SLACK));
        }
        assertThat(run(service, "select age(current_date::timestamp)")).isEqualTo("00:00:00");
        assertThat(run(service, "select t.current_date from (select current_date) t"))
                .isNotEmpty();
    }

    @Test
    void defaultsFunctionsTriggersAndViewsFromBeforeTheSkipFollow() throws SQLException {
        server().store().runScript("a test", TestServer.DATABASE, """
                create table stamped (a timestamptz default current_timestamp, b timestamptz default now(), c timestamptz);
                create view present as select current_timestamp as at""");
        Connection service = connect(
                "create function stamp() returns trigger language plpgsql as $f$ begin new.c := CURRENT_TIMESTAMP; return new; end $f$",
                "create trigger stamp before insert on stamped for each row execute function stamp()",
                "create function quoted() returns timestamptz language sql as 'select interval ''0 s'' + current_timestamp'");
        skip(HOUR);
        run(service, "insert into stamped default values");

        for (String expression : List.of("select least(a, b, c) from stamped", "select at from present", "quoted()")) {
            assertIsRunTime(time(service, expression));
        }
    }

    @Test
    void aTransactionKeepsTheTimeAtWhichItBegan() throws SQLException {
        skip(HOUR);
        Connection first = connect("begin isolation level repeatable read", "select 1");
        Instant firstBegan = runTime();
        skip(HOUR);
        Connection second = connect("begin");
        Instant secondBegan = runTime();
        skip(HOUR);
        skip(HOUR);

        assertThat(time(first, "now()")).isCloseTo(firstBegan, within(SLACK));
        assertThat(time(second, "now()")).isCloseTo(secondBegan, within(SLACK));
        assertIsRunTime(time(first, "clock_timestamp()"));
        assertIsRunTime(time(first, "statement_timestamp()"));
        run(first, "commit");
        assertIsRunTime(time(first, "now()"));
    }

    @Test
    void anOrphanedTransactionTimesOutAndFreesWhoWaitsForIt() throws Exception {
        Connection orphan = connect(link(), "-c idle_in_transaction_session_timeout=1h");
        run(orphan, "begin; select pg_advisory_xact_lock(2)");
        Connection waiting = connect();
        Future<Instant> freed =
                inBackground(() -> time(waiting, "select clock_timestamp() from pg_advisory_xact_lock(2)"));
        awaitLockWaits(1);
        awaitRoom(HOUR);
        skip(HOUR);

        assertIsRunTime(resultOf(freed));
        assertThat(errorOf(orphan, "commit")).startsWith("25P03");
    }

    private void awaitLockWaits(int count) {
        Soon.until(
                () -> server().query("select 1 from pg_locks where not granted").size() == count);
    }

    @Test
    void aLocalTimeoutEndsWithItsTransaction() throws Exception {
        connect("select pg_advisory_lock(3)");
        Connection waiting = connect("set statement_timeout to '5h'", "begin", "SET LOCAL statement_timeout = 3600000");
        Future<String> error = inBackground(() -> errorOf(waiting, "select pg_advisory_lock(3)"));
        awaitRoom(HOUR);
        skip(HOUR);
        assertThat(resultOf(error)).matches("57014 .*due to statement timeout");

        run(waiting, "rollback");
        Future<String> next = inBackground(() -> errorOf(waiting, "select pg_advisory_lock(3)"));
        awaitRoom(HOUR.multipliedBy(5));
        skip(HOUR.multipliedBy(5));
        assertThat(resultOf(next)).startsWith("57014");
    }

    @Test
    void noTimeIsSkippedOverASleepOrADeadlock() throws Exception {
        Connection one = connect("set deadlock_timeout = '1h'", "select pg_advisory_lock(4)");
        Connection other = connect("set deadlock_timeout = '1h'", "select pg_advisory_lock(5)");
        Future<String> first = inBackground(() -> errorOf(one, "select pg_advisory_lock(5)"));
        awaitLockWaits(1);
        awaitRoom(ClockFollower.NO_LIMIT);
        Future<String> second = inBackground(() -> errorOf(other, "select pg_advisory_lock(4)"));
        awaitLockWaits(2);
        assertThat(clock().room()).isZero();
        server().query("select pg_terminate_backend(pid) from pg_locks where not granted");
        resultOf(first);
        resultOf(second);
        awaitRoom(ClockFollower.NO_LIMIT);

        Connection sleeper = connect();
        Future<String> sleep = inBackground(() -> errorOf(sleeper, "select pg_sleep(3600)"));
        String sleeping = " from pg_stat_activity where wait_event = 'PgSleep'";
        Soon.until(() -> !server().query("select 1" + sleeping).isEmpty());
        assertThat(clock().room()).isZero();
        server().query("select pg_cancel_backend(pid)" + sleeping);
        assertThat(resultOf(sleep)).contains("user request");
    }

    @Test
    void noTimeIsSkippedWhileATimeoutOfUnknownLengthRuns() throws SQLException {
        Connection service =
                connect("begin", "select set_config('idle_in_transaction_session_timeout', 2 || 'h', false)");
        assertThat(clock().room()).isZero();

        run(service, "commit");
        awaitRoom(ClockFollower.NO_LIMIT);
    }

    @Test
    void anAsynchronousCommitIsInTheLogBeforeTimeIsSkippedAndAtItsRealTime() throws SQLException {
        Connection service = connect("create table hasty (id int)", "set synchronous_commit = off");
        skip(HOUR);
        TransactionLog log = server().log();
        run(service, "insert into hasty values (1)");
        skip(HOUR);

        List<Instant> commits = new ArrayList<>();
        log.read(
                TestServer.DATABASE,
                transaction -> commits.add(transaction.commit().latest()));
        assertThat(commits).hasSize(1);
        assertThat(commits.get(0)).isCloseTo(Instant.now(), within(SLACK));
    }
}
