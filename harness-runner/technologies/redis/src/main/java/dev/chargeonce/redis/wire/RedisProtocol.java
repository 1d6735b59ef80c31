package dev.chargeonce.redis.wire;

import dev.chargeonce.redis.clock.RedisClock;
import dev.chargeonce.redis.command.CommandTable;
import dev.chargeonce.redis.command.StepReader;
import dev.chargeonce.wire.Protocol;
import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/** RESP 2 and 3, to one server. */
public final class RedisProtocol implements Protocol {
    private final CommandTable commands;
    private final StepReader steps;
    private final RedisClock clock;
    private final @Nullable String password;

    /** With a password, the wire logs in on each connection, so that a client which has none works unchanged. */
    public RedisProtocol(CommandTable commands, RedisClock clock, @Nullable String password) {
        this.clock = clock;
        this.commands = commands;
        this.steps = new StepReader(commands);
        this.password = password;
    }

    @Override
    public void follow(Channel client, Channel server, Caller caller) {
        if (!commands.isLearnt()) {
            caller.interceptor().unreadable("opened before Redis had said which of its commands write");
        }
        new RedisSession(client, server, caller.interceptor(), steps, clock, password).start();
    }
}
