package dev.chargeonce.postgres.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.postgres.Postgres;
import dev.chargeonce.postgres.Shop;
import dev.chargeonce.testkit.Spy;
import dev.chargeonce.testkit.StatementContract;
import dev.chargeonce.testkit.TestServer;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PostgresStatementTest {
    @Nested
    class Simple extends Jdbc {
        Simple() {
            super("simple");
        }
    }

    @Nested
    class Extended extends Jdbc {
        Extended() {
            super("extended");
        }
    }

    @Nested
    class PreparedOnTheServer extends Jdbc {
        PreparedOnTheServer() {
            super("extended&prepareThreshold=1");
        }
    }

    abstract static class Jdbc extends StatementContract {
        private final String mode;

        Jdbc(String mode) {
            this.mode = mode;
        }

        @Override
        protected TestServer server() {
            return Shop.SERVER;
        }

        @Override
        protected ErrorCodes errors() {
            return new Postgres().kind().errors();
        }

        @Override
        protected Connection connect(InetSocketAddress link) throws SQLException {
            return Shop.connect(link, mode);
        }

        @Override
        protected String codeOf(SQLException error) {
            return error.getSQLState();
        }

        @Test
        void theServerRefusesAllThatFollowsAndNoFaultIsSpentOnThat() throws SQLException {
            connection().setAutoCommit(false);
            run(INSERT, key);
            assertFails("select:entries", ErrorCodes.LASTING, () -> run(SELECT, key));
            spy.fail("update:entries", "40001");

            assertThatThrownBy(() -> run(UPDATE, key))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getSQLState()).isEqualTo("25P02"));
            run("commit");

            assertThat(isStored(key)).isFalse();
            assertThat(spy.ran)
                    .extracting(Spy.Ran::access)
                    .noneMatch(access -> access.subject().startsWith("update"));
            assertThat(spy.seen).isEmpty();
        }

        @Test
        void aStatementThatTheServerSkipsHasNotBeenFailed() {
            spy.fail("update:entries", "40001");

            assertThatThrownBy(() -> run("select 1 / 0; update entries set amount = 1 where entry_key = 'none'"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getSQLState()).isEqualTo("22012"));
            assertThat(spy.failed).isEmpty();
        }
    }
}
