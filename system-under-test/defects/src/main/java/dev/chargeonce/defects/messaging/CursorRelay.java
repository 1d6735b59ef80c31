package dev.chargeonce.defects.messaging;

import dev.chargeonce.defects.Defect;
import dev.chargeonce.shop.messaging.outbox.OutboxRow;
import dev.chargeonce.shop.messaging.outbox.OutboxTable;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Reads only past the last position that it has seen. Positions are drawn at the insert, so a late commit lands behind
 * the cursor. Staying a little behind the newest rows hides that, but only while every transaction is quick.
 */
@Defect(name = "cursor-relay")
class CursorRelay extends OutboxTable {
    private final JdbcClient jdbc;
    private long cursor;

    record Next(long position, boolean settled) {}

    CursorRelay(JdbcClient jdbc) {
        super(jdbc);
        this.jdbc = jdbc;
    }

    @Override
    public List<OutboxRow> claim(int limit) {
        return jdbc.sql("""
                select position, created_at < now() - interval '300 milliseconds' as settled from outbox_events
                where position > ? and status <> 'PUBLISHED' order by position limit 1
                """)
                .param(cursor)
                .query(Next.class)
                .optional()
                .filter(Next::settled)
                .map(next -> jdbc.sql("select * from outbox_events where position = ?")
                        .param(next.position())
                        .query(OutboxRow.class)
                        .list())
                .orElse(List.of());
    }

    @Override
    public void markPublished(List<OutboxRow> rows) {
        super.markPublished(rows);
        cursor = jdbc.sql("select position from outbox_events where id = ?")
                .param(rows.get(0).id())
                .query(Long.class)
                .single();
    }
}
