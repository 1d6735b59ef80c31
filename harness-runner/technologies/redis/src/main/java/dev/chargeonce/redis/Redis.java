package dev.chargeonce.redis;

import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.redis.store.CommandSyntax;
import dev.chargeonce.redis.wire.RedisErrors;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.technology.Technology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One standalone Redis or Valkey server, which keeps over a crash only what was saved. */
public final class Redis implements Technology {
    private static final ServerKind KIND = new ServerKind(
            "redis",
            ServerRole.KEY_VALUE,
            List.of("url", "host", "port", "password"),
            new RedisErrors(),
            Optional.of(new CommandSyntax()));

    @Override
    public ServerKind kind() {
        return KIND;
    }

    @Override
    public OptionalInt usualPort() {
        return OptionalInt.of(6379);
    }

    @Override
    public ServerAdapter open(ServerSetup setup) {
        return new RedisAdapter(setup);
    }
}
