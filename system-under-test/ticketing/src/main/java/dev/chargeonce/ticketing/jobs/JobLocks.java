package dev.chargeonce.ticketing.jobs;

import dev.chargeonce.ticketing.database.DatabaseSettings;
import javax.sql.DataSource;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;

/** The jobs' locks go by the database's time, which all instances share. */
@Configuration(proxyBeanMethods = false)
class JobLocks {
    @Bean
    LockProvider lockProvider(DataSource dataSource, DatabaseSettings database) {
        return new JdbcTemplateLockProvider(JdbcTemplateLockProvider.Configuration.builder()
                .withJdbcTemplate(new JdbcTemplate(dataSource))
                .withDatabaseProduct(database.product())
                .usingDbTime()
                .build());
    }
}
