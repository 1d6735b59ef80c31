package dev.chargeonce.postgres.wire;

import dev.chargeonce.api.commit.DatabaseWrites;
import dev.chargeonce.postgres.clock.PostgresClock;
import dev.chargeonce.sql.Transaction;
import dev.chargeonce.wire.Protocol;
import io.netty.channel.Channel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Follows the connections to one server. */
public final class PostgresProtocol implements Protocol {
    private final Function<String, DatabaseWrites> writesIn;

    /** Two-phase transactions by name. Any connection may commit one. */
    private final Map<String, Transaction> prepared = new ConcurrentHashMap<>();

    private final PostgresClock clock;

    public PostgresProtocol(Function<String, DatabaseWrites> writesIn, PostgresClock clock) {
        this.clock = clock;
        this.writesIn = writesIn;
    }

    @Override
    public void follow(Channel client, Channel server, Caller caller) {
        new PostgresSession(client, server, caller.interceptor(), writesIn, prepared, clock)
                .start(new BackendTap(clock));
    }
}
