package dev.chargeonce.shop.messaging.outbox;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The outbox's rows: PENDING, then PROCESSING, then PUBLISHED. Times are the database's, which all instances share. */
@Repository
@Transactional
public class OutboxTable {
    private final JdbcClient jdbc;

    public OutboxTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void insert(OutboxRow row) {
        jdbc.sql("""
                insert into outbox_events
                    (id, aggregate_id, topic, type, body, correlation_id, causation_id, traceparent)
                values (:id, :aggregateId, :topic, :type, :body, :correlationId, :causationId, :traceparent)
                """).paramSource(row).update();
    }

    /** Claims only rows with nothing unsent before them, so no instance can overtake another within an aggregate. */
    public List<OutboxRow> claim(int limit) {
        return jdbc.sql("""
                update outbox_events set status = 'PROCESSING', claimed_at = now(), attempts = attempts + 1
                where id = any(array(
                    select id from outbox_events candidate
                    where status = 'PENDING' and due_at <= now() and not exists (
                        select from outbox_events earlier
                        where earlier.aggregate_id = candidate.aggregate_id and earlier.topic = candidate.topic
                            and earlier.position < candidate.position and earlier.status <> 'PUBLISHED')
                    order by position limit :limit for update skip locked))
                returning *
                """).param("limit", limit).query(OutboxRow.class).list();
    }

    /** The broker's ack is a fact, so it counts even if the claim has expired since. */
    public void markPublished(List<OutboxRow> rows) {
        jdbc.sql("update outbox_events set status = 'PUBLISHED', published_at = now() where id in (:ids)")
                .param("ids", rows.stream().map(OutboxRow::id).toList())
                .update();
    }

    public void retryLater(OutboxRow row, Throwable error, Duration wait) {
        release(row, "PENDING", error, wait);
    }

    /** Parks the row, and with it the later rows of its aggregate and topic, until an operator requeues it. */
    public void markFailed(OutboxRow row, Throwable error) {
        release(row, "FAILED", error, Duration.ZERO);
    }

    /** Frees the rows of a relay that died or stalled. They may have been sent: consumers drop the copy. */
    public List<UUID> freeClaimsOlderThan(Duration lease) {
        return jdbc.sql("""
                update outbox_events set status = 'PENDING', last_error = 'The claim expired'
                where id = any(array(
                    select id from outbox_events
                    where status = 'PROCESSING' and claimed_at < now() - :millis * interval '1 millisecond'
                    for update skip locked))
                returning id
                """)
                .param("millis", lease.toMillis())
                .query((result, index) -> result.getObject("id", UUID.class))
                .list();
    }

    /** Sends rows again under their old ids, and says how many. */
    public int requeue(String status, Duration maxAge) {
        return jdbc.sql("""
                update outbox_events set status = 'PENDING', due_at = now()
                where status = :status and created_at > now() - :seconds * interval '1 second'
                """)
                .param("status", status)
                .param("seconds", maxAge.toSeconds())
                .update();
    }

    // The count of attempts names the claim: a relay that outlived its lease cannot undo its successor's.
    private void release(OutboxRow row, String status, Throwable error, Duration wait) {
        jdbc.sql("""
                update outbox_events
                set status = :status, last_error = :error, due_at = now() + :millis * interval '1 millisecond'
                where id = :id and status = 'PROCESSING' and attempts = :attempts
                """)
                .param("status", status)
                .param("error", error.toString())
                .param("millis", wait.toMillis())
                .param("id", row.id())
                .param("attempts", row.attempts())
                .update();
    }
}
