package dev.chargeonce.redis.store;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.runtime.node.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import redis.clients.jedis.exceptions.JedisDataException;

/** Runs queries, ends keys early, and takes snapshots. */
public final class RedisStore implements Store {
    private static final Pattern DATABASE_WITH_EXPIRY = Pattern.compile("db(\\d+):keys=\\d+,expires=[1-9]");

    /** A key with 1 ms to live has expired once the server's clock has ticked twice. */
    private static final int EXPIRED_AFTER_MS = 3;

    private static final Duration BACKGROUND_SAVE_LIMIT = Duration.ofSeconds(30);

    /** Has a command see the run's time. */
    public interface Timekeeper {
        <T> T run(String[] words, Function<String[], T> call);
    }

    private final Connections connections;
    private final Timekeeper clock;

    public RedisStore(Connections connections, Timekeeper clock) {
        this.clock = clock;
        this.connections = connections;
    }

    @Override
    public List<Map<String, String>> query(Query query, Map<String, ?> values) {
        query.requireParameters(values.keySet());
        CommandLine line = CommandLine.of(query.place(), query.text());
        return connections.use(query.place(), client -> {
            client.call("SELECT", line.database());
            return clock.run(line.filled(values), words -> Replies.rows(client.call(words)));
        });
    }

    @Override
    public List<String> expire(List<String> keys) {
        Set<String> expired = new HashSet<>();
        List<String> databases = connections.use(
                "listing Redis's databases",
                client -> DATABASE_WITH_EXPIRY
                        .matcher(text(client, "INFO", "keyspace"))
                        .results()
                        .map(found -> found.group(1))
                        .toList());
        for (String database : databases) {
            expired.addAll(connections.use("expiring a key", client -> expireIn(client, database, keys)));
        }
        return keys.stream().distinct().filter(expired::contains).toList();
    }

    private String text(Client client, String... command) {
        return clock.run(command, words -> Replies.text(client.call(words)));
    }

    /** DEL, or a time in the past, would tell listeners {@code del} and not {@code expired}. */
    private List<String> expireIn(Client client, String database, List<String> keys) {
        client.call("SELECT", database);
        List<String> doomed = new ArrayList<>();
        for (String key : keys) {
            if (text(client, "PEXPIRE", key, "1", "XX").equals("1")) {
                doomed.add(key);
            }
        }
        if (!doomed.isEmpty()) {
            awaitExpiry();
            // The server notices at once when a key is asked for, and otherwise only in its own time.
            doomed.forEach(key -> client.call("EXISTS", key));
        }
        return doomed;
    }

    private static void awaitExpiry() {
        try {
            Thread.sleep(EXPIRED_AFTER_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunFailure("Interrupted while a key expired", e);
        }
    }

    @Override
    public void save() {
        if (!Waiting.until(BACKGROUND_SAVE_LIMIT, () -> connections.use("saving Redis's data", RedisStore::trySave))) {
            throw new RunFailure("Redis's own snapshot took over " + BACKGROUND_SAVE_LIMIT.toSeconds() + " s");
        }
    }

    /** A snapshot that the user's settings or a service began may lack the latest writes, and keeps out another. */
    private static boolean trySave(Client client) {
        try {
            client.call("SAVE");
            return true;
        } catch (JedisDataException e) {
            if (String.valueOf(e.getMessage()).contains("already in progress")) {
                return false;
            }
            throw e;
        }
    }
}
