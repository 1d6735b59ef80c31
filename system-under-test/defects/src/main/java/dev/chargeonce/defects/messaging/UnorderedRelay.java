package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Puts a failed row at the back of the queue, where a later event of its aggregate overtakes it. */
@Defect(name = "unordered-relay")
class UnorderedRelay extends OutboxTable {
    private final JdbcClient jdbc;

    UnorderedRelay(JdbcClient jdbc) {
        super(jdbc);
        this.jdbc = jdbc;
    }

    @Override
    public List<OutboxRow> claim(int limit) {
        return jdbc.sql("""
                update outbox_events set status = 'PROCESSING', claimed_at = now(), attempts = attempts + 1
                where id = (
                    select id from outbox_events where status = 'PENDING' and due_at <= now()
                    order by attempts, position limit 1 for update skip locked)
                returning *
                """).query(OutboxRow.class).list();
    }
}
