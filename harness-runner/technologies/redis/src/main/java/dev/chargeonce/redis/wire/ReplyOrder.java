package dev.chargeonce.redis.wire;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.redis.resp.Reply;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Matches replies to requests. They come in order, but among messages that answer no request. */
final class ReplyOrder {
    private final Deque<Owed> owed = new ArrayDeque<>();
    private final Subscriptions subscriptions = new Subscriptions();
    private long expected;
    private int confirmed;
    private boolean monitoring;

    void expect(Owed reply) {
        owed.add(reply);
        expected++;
    }

    /** How many replies the server has given or owes. */
    long expected() {
        return expected;
    }

    long answered() {
        return expected - owed.size();
    }

    /** What this frame answers. It is merely passed on if it answers nothing. */
    Owed match(ByteBuf frame) {
        char type = Reply.typeOf(frame);
        boolean arrayOfPubSub =
                type == '*' && (subscriptions.sendArrays() || owed.peek() instanceof Owed.Confirmations);
        if (type == '>' || arrayOfPubSub) {
            Reply reply = Reply.of(frame);
            if (subscriptions.confirm(reply)) {
                countConfirmation(reply.item(0).text());
                return Owed.Simple.PASSED_ON;
            }
            if (type == '>' || Subscriptions.isMessage(reply)) {
                return Owed.Simple.PASSED_ON;
            }
        }
        if (monitoring && type == '+' && isMonitorLine(Reply.of(frame).text())) {
            return Owed.Simple.PASSED_ON;
        }
        Owed answered = requireNonNullElse(owed.poll(), Owed.Simple.PASSED_ON);
        if (answered == Owed.Simple.RESET && type == '+') {
            subscriptions.clear();
            monitoring = false;
        }
        monitoring |= answered == Owed.Simple.MONITOR && type == '+';
        return answered;
    }

    private void countConfirmation(String command) {
        if (owed.peek() instanceof Owed.Confirmations awaited
                && awaited.command().equals(command)) {
            confirmed++;
            if (awaited.channels() == 0 ? !subscriptions.remainFor(command) : confirmed == awaited.channels()) {
                confirmed = 0;
                owed.remove();
            }
        }
    }

    /** It begins with the time, and no status does. */
    private static boolean isMonitorLine(String line) {
        return !line.isEmpty() && Character.isDigit(line.charAt(0));
    }

    /** Gives up the first step that may be blocked and all that wait behind it, and returns them. */
    List<Session.Passage> abandonBlocked() {
        List<Session.Passage> abandoned = new ArrayList<>();
        for (int left = owed.size(); left > 0; left--) {
            Owed next = owed.remove();
            if (next instanceof Owed.StepReply step && (step.step().blocks() || !abandoned.isEmpty())) {
                abandoned.add(step.passage());
                owed.add(Owed.Simple.PASSED_ON);
            } else {
                if (next instanceof Owed.ScriptCheck check && !abandoned.isEmpty()) {
                    check.isMissing().complete(true);
                }
                owed.add(next);
            }
        }
        return abandoned;
    }
}
