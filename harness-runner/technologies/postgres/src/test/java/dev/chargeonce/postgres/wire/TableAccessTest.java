package dev.chargeonce.postgres.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.api.step.TableAccess;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableAccessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            select 1 from public."Inbox" i where id = $1                      ~ select:Inbox      ~ Inbox       ~ ^^
            select * from a x, b as y join c on true, lateral f(1)            ~ select:a,b,c      ~ a b c       ~ ^^
            select * from outbox for update of outbox skip locked             ~ select:outbox     ~ outbox      ~ outbox
            select * from a for key share                                     ~ select:a          ~ a           ~ a
            select extract(epoch from t), x is distinct from y from a         ~ select:a          ~ a           ~ ^^
            with due as (select id from a) update b set x = 1 from due        ~ update:b          ~ a b         ~ b
            insert into a select * from b on conflict (id) do update set x = 1 ~ insert:a         ~ a b         ~ a
            delete from a using b where 'from c' = x                          ~ delete:a          ~ a b         ~ a
            select * from settle($1)                                          ~ call:settle       ~ ^^          ~ ^^
            select nextval('a')                                               ~ ^^                ~ ^^          ~ ^^
            select * from pg_catalog.pg_type, information_schema.tables       ~ ^^                ~ ^^          ~ ^^
            fetch 10 from cursor_1                                            ~ ^^                ~ ^^          ~ ^^
            """)
    void aStatementIsNamedForItsTables(String sql, String subject, String tables, String changed) {
        TableAccess access = Statements.READER.parse(sql).get(0).access();

        assertThat(access.subject()).isEqualTo(subject);
        assertThat(String.join(" ", access.tables())).isEqualTo(tables);
        assertThat(String.join(" ", access.changed())).isEqualTo(changed);
    }
}
