package dev.chargeonce.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.testkit.Spy;
import dev.chargeonce.testkit.StatementContract;
import dev.chargeonce.testkit.TestServer;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("installed-servers")
class MySqlStatementTest {
    @Nested
    class ConnectorJ extends Jdbc {
        ConnectorJ() {
            super("jdbcUrl?allowMultiQueries=true");
        }
    }

    @Nested
    class ConnectorJPrepared extends Jdbc {
        ConnectorJPrepared() {
            super("jdbcUrl?allowMultiQueries=true&useServerPrepStmts=true&cachePrepStmts=true");
        }
    }

    @Nested
    class MariaDbPrepared extends Jdbc {
        MariaDbPrepared() {
            super("mariadbUrl?allowMultiQueries=true&useServerPrepStmts=true");
        }
    }

    abstract static class Jdbc extends StatementContract {
        private final String driver;

        Jdbc(String driver) {
            this.driver = driver;
        }

        @Override
        protected TestServer server() {
            return Shop.SERVER;
        }

        @Override
        protected ErrorCodes errors() {
            return new MySql().kind().errors();
        }

        @Override
        protected Connection connect(InetSocketAddress link) throws SQLException {
            return Shop.connect(link, driver);
        }

        @Override
        protected String codeOf(SQLException error) {
            return String.valueOf(error.getErrorCode());
        }

        @Test
        void anErrorThatIsNoDeadlockUndoesOnlyItsStatement() throws SQLException {
            connection().setAutoCommit(false);
            run(INSERT, key);
            assertFails("update:entries", "lock-wait", () -> run(UPDATE, key));
            assertFails("insert:entries", ErrorCodes.LASTING, () -> run(INSERT, other));
            connection().commit();

            assertThat(isStored(key)).isTrue();
            assertThat(isStored(other)).isFalse();
            assertThat(spy.awaitSeen(1)).extracting(Spy.Seen::subject).containsExactly("insert:entries");
        }

        @Test
        void afterADeadlockInATransactionThatWasBegunEachStatementCommitsByItself() throws SQLException {
            run("begin");
            run(INSERT, key);
            assertFails("update:entries", "deadlock", () -> run(UPDATE, key));
            run(INSERT, other);

            assertThat(isStored(key)).isFalse();
            assertThat(isStored(other)).isTrue();
            assertThat(spy.awaitSeen(1).get(0).ids()).contains(other).doesNotContain(key);
        }

        @Test
        void aStatementThatTheServerNeverComesToHasNotBeenFailed() {
            spy.fail("update:entries", "1213");

            assertThatThrownBy(() ->
                            run("signal sqlstate '45000'; update entries set amount = 1 where entry_key = 'none'"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getSQLState()).isEqualTo("45000"));
            assertThat(spy.failed).isEmpty();
        }
    }
}
