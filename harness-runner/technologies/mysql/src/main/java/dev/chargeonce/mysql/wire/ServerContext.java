package dev.chargeonce.mysql.wire;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.mysql.binlog.CommitTimeline;
import dev.chargeonce.mysql.clock.MySqlClock;
import dev.chargeonce.mysql.dialect.DatabaseNames;
import dev.chargeonce.mysql.dialect.QueryReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What all connections to one server share. */
public final class ServerContext {
    final CommitTimeline timeline;
    final MySqlClock clock;

    /** By their XA ids. Any connection may commit one. */
    final Map<String, OpenTransaction> preparedTransactions = new ConcurrentHashMap<>();

    private final Map<String, DatabaseWrites> writes = new ConcurrentHashMap<>();
    private final Function<String, DatabaseWrites> knownWrites;
    private final DatabaseNames names;
    private final QueryReader withEscapes;
    private final QueryReader withoutEscapes;

    public ServerContext(
            String server, DatabaseNames names, KnownDatabases known, CommitTimeline timeline, MySqlClock clock) {
        this.clock = clock;
        this.timeline = timeline;
        this.knownWrites = database -> known.writesIn(server, database);
        this.names = names;
        this.withEscapes = new QueryReader(names, true);
        this.withoutEscapes = new QueryReader(names, false);
    }

    DatabaseWrites writesIn(String database) {
        return writes.computeIfAbsent(names.watchedAs(database), knownWrites);
    }

    QueryReader reader(boolean backslashEscapes) {
        return backslashEscapes ? withEscapes : withoutEscapes;
    }
}
