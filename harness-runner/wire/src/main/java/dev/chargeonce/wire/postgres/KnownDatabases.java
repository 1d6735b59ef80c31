package dev.chargeonce.wire.postgres;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What all PostgreSQL links of a run have learnt together. */
public final class KnownDatabases {
    private final Map<String, DatabaseWrites> writes = new ConcurrentHashMap<>();

    /** Any connection may commit a transaction that another has prepared. */
    final Map<String, Transaction> prepared = new ConcurrentHashMap<>();

    public DatabaseWrites writesIn(String database) {
        return writes.computeIfAbsent(database, any -> new DatabaseWrites());
    }

    public int corrections() {
        return writes.values().stream().mapToInt(DatabaseWrites::corrections).sum();
    }

    public void fixNames() {
        writes.values().forEach(DatabaseWrites::fixNames);
    }
}
