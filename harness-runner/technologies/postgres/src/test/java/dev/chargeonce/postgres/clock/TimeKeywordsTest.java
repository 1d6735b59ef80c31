package dev.chargeonce.postgres.clock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.postgres.server.Login;
import dev.chargeonce.postgres.store.PostgresJdbc;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeKeywordsTest {
    private final List<String> reasons = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert into notes values ('as of current_date', $$localtime$$) -- current_timestamp",
                "select \"current_date\", t.localtime, 1 as current_time, my_current_date, current_date$ from t",
                "select /* 'now' */ E'it\\'s current_time'",
                "do '",
                "select 'current_date"
            })
    void textsNamesAndCommentsStayAsTheyAre(String sql) {
        assertThat(TimeKeywords.rewrite(sql, false, reasons::add)).isEqualTo(sql);
        assertThat(reasons).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update t set at = 'now'",
                "create function f() returns timestamp language plpgsql as $$ begin return 'now'::timestamp; end $$",
                "create table t (at timestamp default 'now'::timestamp)",
                "do $$ begin execute 'select current_date'; end $$"
            })
    void aUseThatCannotBeMovedIsNamed(String sql) {
        assertThat(TimeKeywords.rewrite(sql, false, reasons::add)).isEqualTo(sql);
        assertThat(reasons).hasSize(1);
    }

    @Test
    void aForeignLanguageAsksForRealTime() {
        try (PostgresClock clock =
                new PostgresClock("orders-db", new PostgresJdbc(() -> new InetSocketAddress(0), new Login("")))) {
            assertThat(clock.read("create function f() returns int as 'return 1' LANGUAGE plpython3u"))
                    .isEmpty();
            assertThat(clock.whyRealTime()).contains("orders-db runs plpython");
        }
    }
}
