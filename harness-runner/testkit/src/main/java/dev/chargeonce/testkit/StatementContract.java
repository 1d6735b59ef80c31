package dev.chargeonce.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * How the statements of a SQL database are offered to faults and failed, between a real driver and a real server. The
 * database must have the table "entries" of {@link DatabaseContract}.
 */
public abstract class StatementContract {
    protected static final String INSERT = "insert into entries (entry_key) values (?)";
    protected static final String UPDATE = "update entries set amount = 1 where entry_key = ?";
    protected static final String SELECT = "select id from entries where entry_key = ?";

    protected final Spy spy = new Spy();
    protected final String key = UUID.randomUUID().toString();
    protected final String other = UUID.randomUUID().toString();
    private final TestLinks links = new TestLinks();
    private @Nullable Connection connection;

    protected abstract TestServer server();

    protected abstract ErrorCodes errors();

    /** The connection must take several statements in one query. */
    protected abstract Connection connect(InetSocketAddress link) throws SQLException;

    /** In the server's own spelling. */
    protected abstract String codeOf(SQLException error);

    @AfterEach
    protected void closeAndSeeThatAllWasReadable() throws SQLException {
        try (links) {
            if (connection != null) {
                connection.close();
            }
        }
        assertThat(spy.unreadable).isEmpty();
    }

    protected final Connection connection() throws SQLException {
        if (connection == null) {
            connection = connect(
                    links.link(server().node()::address, server().adapter().protocol(), "service", spy));
            spy.ran.clear();
        }
        return connection;
    }

    protected final void run(String sql, String value) throws SQLException {
        try (PreparedStatement statement = connection().prepareStatement(sql)) {
            statement.setString(1, value);
            statement.execute();
        }
    }

    protected final void run(String sql) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(sql);
        }
    }

    /** Has the next statement of this name fail, and asserts that the work gets that error. */
    protected final void assertFails(String subject, String error, ThrowingCallable work) {
        String code = errors().find(StepKind.STATEMENT, error).orElseThrow();
        spy.failed.clear();
        spy.fail(subject, code);
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        SQLException.class, thrown -> assertThat(codeOf(thrown)).isEqualTo(code));
        assertThat(spy.failed).containsExactly(subject);
    }

    protected final boolean isStored(String value) {
        return !server().query("select 1 from entries where entry_key = :key", Map.of("key", value))
                .isEmpty();
    }

    @Test
    protected void aStatementIsOfferedWithItsTablesAndIdsAndThoseOfItsTransaction() throws SQLException {
        connection().setAutoCommit(false);
        run(SELECT, key);
        run(SELECT + " for update", other);
        run(INSERT, other);
        connection().commit();
        run(UPDATE, other);

        Set<String> entries = Set.of("entries");
        assertThat(spy.ran)
                .extracting(Spy.Ran::access)
                .containsExactly(
                        new TableAccess("select:entries", entries, Set.of()),
                        new TableAccess("select:entries", entries, entries),
                        new TableAccess("insert:entries", entries, entries),
                        new TableAccess("update:entries", entries, entries));
        assertThat(spy.ran.get(2).ids()).containsExactly(other);
        assertThat(spy.ran.get(2).idsOfTransaction()).contains(key);
        assertThat(spy.ran.get(3).idsOfTransaction()).isEmpty();
    }

    @Test
    protected void aStatementInAutocommitFailsWithEachErrorAndTheConnectionGoesOn() throws SQLException {
        for (String error : List.of(ErrorCodes.PASSING, ErrorCodes.LASTING, ErrorCodes.READ_ONLY)) {
            assertFails("insert:entries", error, () -> run(INSERT, key));
            assertFails("select:entries", error, () -> run(SELECT, key));
        }
        run(INSERT, other);

        assertThat(isStored(key)).isFalse();
        assertThat(isStored(other)).isTrue();
        assertThat(spy.awaitSeen(1))
                .singleElement()
                .satisfies(step -> assertThat(step.ids()).contains(other).doesNotContain(key));
    }

    @Test
    protected void anErrorThatPassesUndoesTheWholeTransaction() throws SQLException {
        connection().setAutoCommit(false);
        run(INSERT, key);
        assertFails("update:entries", ErrorCodes.PASSING, () -> run(UPDATE, key));
        run("commit");
        run(INSERT, other);
        connection().commit();

        assertThat(isStored(key)).isFalse();
        assertThat(isStored(other)).isTrue();
        assertThat(spy.awaitSeen(1)).extracting(Spy.Seen::subject).containsExactly("insert:entries");
    }

    @Test
    protected void aRollbackToASavepointKeepsWhatCameBeforeIt() throws SQLException {
        connection().setAutoCommit(false);
        run(INSERT, key);
        Savepoint savepoint = connection().setSavepoint();
        assertFails("update:entries", ErrorCodes.LASTING, () -> run(UPDATE, key));
        connection().rollback(savepoint);
        connection().commit();

        assertThat(isStored(key)).isTrue();
        assertThat(spy.awaitSeen(1))
                .extracting(Spy.Seen::subject, Spy.Seen::result)
                .containsExactly(tuple("insert:entries", StepResult.DONE));
    }

    @Test
    protected void aQueryOfSeveralStatementsRunsUpToTheOneThatFails() throws SQLException {
        String query = "begin; insert into entries (entry_key, entry_value) values ('%s', '결제;'); commit; "
                + "select * from entries; insert into entries (entry_key) values ('%s')";
        assertFails("select:entries", ErrorCodes.LASTING, () -> run(query.formatted(key, other)));

        assertThat(server().query("select entry_value from entries where entry_key = :key", Map.of("key", key)))
                .containsExactly(Map.of("entry_value", "결제;"));
        assertThat(isStored(other)).isFalse();
    }

    /** A driver sends the types of the parameters only once, and a batch without waiting for its answers. */
    @Test
    protected void aPreparedStatementWorksAgainAfterItFailedAloneOrInABatch() throws SQLException {
        connection().setAutoCommit(false);
        try (PreparedStatement insert = connection().prepareStatement(INSERT)) {
            insert.setString(1, key);
            assertFails("insert:entries", ErrorCodes.LASTING, insert::execute);
            connection().rollback();
            for (int row = 0; row < 3; row++) {
                insert.setString(1, key);
                insert.addBatch();
            }
            assertFails("insert:entries", ErrorCodes.LASTING, insert::executeBatch);
            connection().rollback();
            insert.setString(1, other);
            insert.execute();
        }
        connection().commit();

        assertThat(isStored(key)).isFalse();
        assertThat(isStored(other)).isTrue();
    }
}
