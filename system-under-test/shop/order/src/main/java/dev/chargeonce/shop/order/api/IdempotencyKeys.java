package dev.chargeonce.shop.order.api;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** Stores each key with a hash of its request and with its reply, in the transaction that places the order. */
@Component
public class IdempotencyKeys {
    private final JdbcClient jdbc;
    private final JsonMapper json;

    record Stored(String requestHash, String reply) {}

    public IdempotencyKeys(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    @Transactional
    public OrderView once(String key, OrderRequest request, Supplier<OrderView> place) {
        String requestHash = hash(request);
        if (!claim(key, requestHash)) {
            return storedReply(key, requestHash);
        }
        OrderView reply = place.get();
        jdbc.sql("update idempotency_keys set reply = ? where key = ?")
                .params(json.writeValueAsString(reply), key)
                .update();
        return reply;
    }

    /** Says whether the key is new. While a rival's transaction holds the key, this waits for it to end. */
    protected boolean claim(String key, String requestHash) {
        int inserted = jdbc.sql("insert into idempotency_keys (key, request_hash) values (?, ?) on conflict do nothing")
                .params(key, requestHash)
                .update();
        return inserted == 1;
    }

    private OrderView storedReply(String key, String requestHash) {
        Stored stored = jdbc.sql("select request_hash, reply from idempotency_keys where key = ? limit 1")
                .param(key)
                .query(Stored.class)
                .single();
        if (!stored.requestHash().equals(requestHash)) {
            throw new ResponseStatusException(
                    HttpStatus.UNPROCESSABLE_CONTENT, "This Idempotency-Key was used for another request.");
        }
        return json.readValue(stored.reply(), OrderView.class);
    }

    // Hashing the parsed request ignores the client's spacing and order of fields.
    private String hash(OrderRequest request) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(json.writeValueAsBytes(request)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
