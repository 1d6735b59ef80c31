package dev.chargeonce.shop.payment.calls;

import dev.chargeonce.shop.messaging.envelope.Cause;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The calls that have no definite answer yet. A lease is just a later due time, so it frees itself. */
@Repository
@Transactional
public class CallQueue {
    private final JdbcClient jdbc;
    private final ApplicationEventPublisher events;

    /** Tells the worker in this process that there is work. */
    public record Added() {}

    CallQueue(JdbcClient jdbc, ApplicationEventPublisher events) {
        this.jdbc = jdbc;
        this.events = events;
    }

    public void add(UUID orderId, Call.Kind kind) {
        Cause cause = Cause.current();
        jdbc.sql("insert into gateway_calls (order_id, kind, causation_id, traceparent) values (?, ?, ?, ?)")
                .params(orderId, kind.name(), cause.id(), cause.traceparent())
                .update();
        events.publishEvent(new Added());
    }

    public List<Call> lease(int limit, Duration lease) {
        return jdbc.sql("""
                update gateway_calls set attempts = attempts + 1, due_at = now() + ? * interval '1 millisecond'
                where id = any(array(
                    select id from gateway_calls where due_at <= now()
                    order by due_at limit ? for update skip locked))
                returning *
                """).params(lease.toMillis(), limit).query(Call.class).list();
    }

    /** Does nothing if the lease has passed to a later attempt. */
    public void retryLater(Call call, String reason, Duration wait) {
        jdbc.sql("""
                update gateway_calls set last_error = ?, due_at = now() + ? * interval '1 millisecond'
                where order_id = ? and kind = ? and attempts = ?
                """)
                .params(reason, wait.toMillis(), call.orderId(), call.kind().name(), call.attempts())
                .update();
    }

    public void remove(UUID orderId, Call.Kind kind) {
        jdbc.sql("delete from gateway_calls where order_id = ? and kind = ?")
                .params(orderId, kind.name())
                .update();
    }
}
