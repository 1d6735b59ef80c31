package dev.chargeonce.mysql.clock;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeUseTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE DEFINER=root EVENT sweep ON SCHEDULE EVERY 1 DAY DO delete from holds",
                "create procedure p() begin while now() < @x do set @y = 1; end while; end",
                "SET @@session.timestamp = 5"
            })
    void aUseThatCannotBeMovedIsNamed(String sql) {
        assertThat(new TimeUse(sql).whyRealTime()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create table event (timestamp datetime default now(), schedule int)",
                "update event set timestamp = now(), wait_timeout = 5",
                "/* a comment */ insert into t values (1)",
                "select 1; delete from t"
            })
    void aWriteIsToldTheTimeAndNeedsNothingElse(String sql) {
        TimeUse use = new TimeUse(sql);

        assertThat(use.needsTime(false)).isTrue();
        assertThat(use.changesSession()).isFalse();
        assertThat(use.whyRealTime()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"select * from outbox for update skip locked", "SET autocommit=0", "# done\ncommit;"})
    void otherStatementsGoAsTheyAre(String sql) {
        assertThat(new TimeUse(sql).needsTime(false)).isFalse();
    }
}
