package dev.chargeonce.example.order;

import java.util.Map;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class Orders {
    private final JdbcClient database;
    private final ApplicationEventPublisher events;

    record Request(long amount, String card) {}

    Orders(JdbcClient database, ApplicationEventPublisher events) {
        this.database = database;
        this.events = events;
    }

    @PostMapping("/orders")
    @Transactional
    Map<String, UUID> place(@RequestHeader("Idempotency-Key") String key, @RequestBody Request request) {
        int inserted = database.sql("insert into orders (idempotency_key, amount) values (?, ?) on conflict do nothing")
                .params(key, request.amount())
                .update();
        UUID id = database.sql("select id from orders where idempotency_key = ?")
                .param(key)
                .query(UUID.class)
                .single();
        if (inserted == 1) {
            events.publishEvent(new OrderPlaced(id, request.amount(), request.card()));
        }
        return Map.of("id", id);
    }

    public void conclude(UUID id, boolean paid) {
        database.sql("update orders set status = ? where id = ?")
                .params(paid ? "PAID" : "DECLINED", id)
                .update();
    }
}
