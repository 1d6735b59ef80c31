package dev.chargeonce.redis.wire;

import dev.chargeonce.redis.clock.ClientTimers;
import dev.chargeonce.redis.clock.RedisClock;
import dev.chargeonce.redis.clock.TimeUse;
import dev.chargeonce.redis.resp.Request;
import dev.chargeonce.wire.Lane;
import io.netty.buffer.ByteBuf;
import java.util.Optional;

/** Sends the commands of one connection on the run's clock, and notes which replies the server then owes. */
final class Sender {
    /**
     * A command on its way.
     *
     * @param answered whether the client has replies turned on
     * @param queued whether it comes inside a MULTI
     */
    record Outgoing(ByteBuf frame, Request request, TimeUse use, boolean answered, boolean queued) {}

    private final Lane<ByteBuf> lane;
    private final ReplyOrder order;
    private final RedisClock clock;
    private final ClientTimers timers;

    Sender(Lane<ByteBuf> lane, ReplyOrder order, RedisClock clock) {
        this.lane = lane;
        this.order = order;
        this.clock = clock;
        this.timers = clock.connected();
    }

    ClientTimers timers() {
        return timers;
    }

    void send(Outgoing command, Owed reply) {
        Request request = command.request;
        Optional<String[]> rewritten = clock.onRunClock(request, command.use);
        if (command.answered && !command.queued) {
            if (timers.needsIdFor(request)) {
                sendOwn(Owed.Simple.CLIENT_ID, "CLIENT", "ID");
            }
            if (rewritten.isPresent()
                    && (request.name().equals("eval") || request.name().equals("eval_ro"))) {
                // The client may go on with the SHA of the script as it wrote it.
                sendOwn(Owed.Simple.SCRIPT_LOAD, "SCRIPT", "LOAD", request.word(1));
            }
        }
        timers.sent(request, command.use, command.answered ? order.expected() : -1, command.queued);
        rewritten.ifPresentOrElse(words -> lane.send(Request.encode(words)), () -> lane.forward(command.frame));
        if (command.answered) {
            order.expect(reply);
        }
    }

    private void sendOwn(Owed reply, String... words) {
        lane.send(Request.encode(words));
        order.expect(reply);
    }
}
