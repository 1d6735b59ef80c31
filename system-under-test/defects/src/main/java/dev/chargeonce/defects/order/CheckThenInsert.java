package dev.chargeonce.defects.order;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.order.api.IdempotencyKeys;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** Looks for the key and then inserts it, with no constraint. Two requests at once both find nothing. */
@Defect(name = "check-then-insert")
class CheckThenInsert extends IdempotencyKeys {
    private final JdbcClient jdbc;

    CheckThenInsert(JdbcClient jdbc, JsonMapper json) {
        super(jdbc, json);
        this.jdbc = jdbc;
    }

    @Override
    protected boolean claim(String key, String requestHash) {
        boolean known = jdbc.sql("select exists (select from idempotency_keys where key = ?)")
                .param(key)
                .query(Boolean.class)
                .single();
        if (!known) {
            jdbc.sql("insert into idempotency_keys (key, request_hash) values (?, ?)")
                    .params(key, requestHash)
                    .update();
        }
        return !known;
    }

    @Defect(name = "check-then-insert")
    static class WithoutConstraint implements FlywayConfigurationCustomizer {
        @Override
        public void customize(FluentConfiguration flyway) {
            flyway.locations("classpath:db/migration", "classpath:db/check-then-insert");
        }
    }
}
