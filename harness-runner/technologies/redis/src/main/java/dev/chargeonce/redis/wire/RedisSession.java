package dev.chargeonce.redis.wire;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.redis.clock.RedisClock;
import dev.chargeonce.redis.command.Step;
import dev.chargeonce.redis.command.StepReader;
import dev.chargeonce.redis.command.Transaction;
import dev.chargeonce.redis.resp.FrameScanner;
import dev.chargeonce.redis.resp.Reply;
import dev.chargeonce.redis.resp.Request;
import dev.chargeonce.redis.resp.Words;
import dev.chargeonce.redis.wire.Sender.Outgoing;
import dev.chargeonce.wire.Session;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows one connection. */
final class RedisSession extends Session<ByteBuf, ByteBuf> {
    /** Like any command that the server rejects, it changes nothing, is answered in its turn, and spoils a MULTI. */
    private static final String NO_SUCH_COMMAND = "refused-by-chargeonce";

    private final Interceptor interceptor;
    private final StepReader steps;
    private final RedisClock clock;
    private final Sender sender;
    private final @Nullable String password;
    private final ReplyMode replyMode = new ReplyMode();
    private final ReplyOrder order = new ReplyOrder();
    private final CompletableFuture<Boolean> serverGone = new CompletableFuture<>();

    /** Kept for each connection, as a crash ends those together with the server's scripts. */
    private final Set<String> loadedScripts = new HashSet<>();

    private @Nullable Transaction transaction;

    RedisSession(
            Channel client,
            Channel server,
            Interceptor interceptor,
            StepReader steps,
            RedisClock clock,
            @Nullable String password) {
        super("Redis", client, server, interceptor, ByteBuf.class, ByteBuf.class);
        this.interceptor = interceptor;
        this.steps = steps;
        this.password = password;
        this.clock = clock;
        this.sender = new Sender(requests, order, clock);
    }

    void start() {
        logIn();
        client.closeFuture().addListener(closed -> abandonBlocked());
        server.closeFuture().addListener(closed -> {
            serverGone.complete(true);
            sender.timers().closed();
        });
        start(FrameScanner.ofRequests(), FrameScanner.ofReplies());
    }

    /** A client's own AUTH or HELLO still reaches the server, which judges its password as usual. */
    private void logIn() {
        if (password != null) {
            order.expect(Owed.Simple.LOGIN);
            requests.sendNow(Request.encode("AUTH", Words.ofText(password)));
        }
    }

    @Override
    protected void fromClient(ByteBuf frame) {
        Request request = new Request(frame);
        String reason = Restrictions.whyUnfollowable(request, transaction != null);
        if (reason != null) {
            interceptor.unreadable(reason);
        }
        if (request.name().equals("reset") && request.size() == 1) {
            reset(frame, request);
            return;
        }
        boolean answered = replyMode.next(request);
        String error = Restrictions.errorFor(request);
        if (error != null) {
            refuse(NO_SUCH_COMMAND, error, answered);
            return;
        }
        Outgoing command = new Outgoing(frame, request, clock.read(request), answered, transaction != null);
        Step step = stepOf(request);
        if (step == null) {
            whenOnTime(command, () -> sender.send(command, owedFor(request)));
        } else if (answered && request.name().equals("evalsha") && !loadedScripts.contains(request.word(1))) {
            offerIfLoaded(command, step, request.word(1));
        } else {
            offer(command, step);
        }
    }

    /**
     * An EVALSHA that gets NOSCRIPT would be counted and struck in place of the EVAL that follows it, and only in the
     * first order. So the server is asked first. The wire gives the NOSCRIPT itself, or else the script could run unseen
     * if another connection loaded it meanwhile.
     */
    private void offerIfLoaded(Outgoing command, Step step, String sha) {
        CompletableFuture<Boolean> isMissing = new CompletableFuture<>();
        order.expect(new Owed.ScriptCheck(isMissing));
        requests.send(Request.encode("SCRIPT", "EXISTS", sha));
        holdRequestUntil(command.frame(), CompletableFuture.anyOf(isMissing, serverGone), () -> {
            if (isMissing.getNow(true)) {
                refuse(NO_SUCH_COMMAND, "NOSCRIPT No matching script. Please use EVAL.", true);
            } else {
                loadedScripts.add(sha);
                offer(command, step);
            }
        });
    }

    private void reset(ByteBuf frame, Request request) {
        transaction = null;
        replyMode.reset();
        sender.send(
                new Outgoing(frame, request, clock.read(request), replyMode.next(request), false), Owed.Simple.RESET);
        logIn();
    }

    /** What is queued in a transaction takes effect at its EXEC, so that is the step. */
    private @Nullable Step stepOf(Request request) {
        Transaction open = transaction;
        if (open == null) {
            transaction = request.name().equals("multi") && request.size() == 1 ? new Transaction() : null;
            return steps.read(request);
        }
        switch (request.name()) {
            case "exec" -> {
                transaction = null;
                return open.writes() ? open : null;
            }
            case "discard" -> transaction = request.size() == 1 ? null : open;
            case "multi", "watch", "" -> {}
            default -> open.queue(steps.read(request));
        }
        return null;
    }

    private static Owed owedFor(Request request) {
        if (Subscriptions.isChangedBy(request)) {
            return new Owed.Confirmations(request.name(), request.size() - 1);
        }
        return request.name().equals("monitor") ? Owed.Simple.MONITOR : Owed.Simple.PASSED_ON;
    }

    private void offer(Outgoing command, Step step) {
        boolean answered = command.answered();
        Passage passage = begin(List.of(step.message()), 0);
        offerRequest(requests, command.frame(), passage, fate -> {
            if (fate instanceof Fate.Refuse refusal) {
                refuse(step instanceof Transaction ? "DISCARD" : NO_SUCH_COMMAND, errorOf(step, refusal), answered);
                if (step instanceof Transaction) {
                    sender.timers().transactionEnded();
                }
                endWithoutReply(passage, StepResult.DROPPED);
                return;
            }
            whenOnTime(command, () -> {
                sender.send(command, new Owed.StepReply(step, passage));
                if (!answered) {
                    endWithoutReply(passage, StepResult.UNKNOWN);
                } else if (!client.isActive()) {
                    abandonBlocked();
                }
            });
        });
    }

    private static String errorOf(Step step, Fate.Refuse refusal) {
        return (step instanceof Transaction ? "EXECABORT Transaction discarded because of: " : "")
                + RedisErrors.lineOf(refusal.code());
    }

    /** Holds a command while the server's keys have yet to age by the time that was skipped. */
    private void whenOnTime(Outgoing command, Runnable then) {
        Optional<CompletableFuture<Void>> wait = clock.waitBefore(command.use());
        if (wait.isEmpty()) {
            then.run();
        } else {
            holdRequestUntil(command.frame(), wait.get(), () -> whenOnTime(command, then));
        }
    }

    private void refuse(String substitute, String error, boolean answered) {
        requests.send(Request.encode(substitute));
        if (answered) {
            order.expect(new Owed.Refusal(error));
        }
    }

    /** If the wire waited for its reply, the BLPOP of a dead client would take the next item, and lose it. */
    private void abandonBlocked() {
        order.abandonBlocked().forEach(passage -> endWithoutReply(passage, StepResult.UNKNOWN));
    }

    @Override
    protected void fromServer(ByteBuf frame) {
        Owed owed = order.match(frame);
        sender.timers().answered(order.answered());
        if (owed == Owed.Simple.CLIENT_ID) {
            Reply id = Reply.of(frame);
            if (!id.isError()) {
                sender.timers().identify(id.text());
            }
        } else if (owed instanceof Owed.StepReply step) {
            answer(frame, step.step(), step.passage());
        } else if (owed instanceof Owed.Refusal refusal) {
            replies.send(Reply.encodeError(refusal.error()));
        } else if (owed instanceof Owed.ScriptCheck check) {
            check.isMissing().complete(Reply.of(frame).item(0).isZero());
        } else if (owed == Owed.Simple.LOGIN ? Reply.of(frame).isError() : owed != Owed.Simple.SCRIPT_LOAD) {
            // In place of the login's reply, a server that has too many clients says so and hangs up.
            replies.forward(frame);
        }
    }

    private void answer(ByteBuf frame, Step step, Passage passage) {
        Reply reply = Reply.of(frame);
        if (step.cameToNothing(reply)) {
            replies.forward(frame);
            endAsNoStep(passage);
            return;
        }
        offerReply(frame, passage, step.resultOf(reply), step.idsIn(reply), fate -> {
            if (fate instanceof Fate.Refuse refusal) {
                replies.send(Reply.encodeError(errorOf(step, refusal)));
            } else {
                replies.forward(frame);
            }
        });
    }
}
