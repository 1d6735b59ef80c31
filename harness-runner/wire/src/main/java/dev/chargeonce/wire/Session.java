package dev.chargeonce.wire;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.history.StepResult;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * What all protocols share: two lanes, the exchanges under way, and closing. The server's side outlives the caller's
 * until every request has been delivered and answered, so that the history knows what the server did.
 *
 * @param <Q> a frame from the client
 * @param <A> a frame from the server
 */
public abstract class Session<Q, A> {
    /** A whole message is held in memory. */
    public static final int LARGEST_FRAME_BYTES = 128 << 20;

    private static final int ORPHAN_SECONDS = 30;

    protected final Channel client;
    protected final Channel server;
    protected final Lane<Q> requests;
    protected final Lane<A> replies;
    private final String protocol;
    private final int callerPort;
    private final Interceptor interceptor;
    private final Set<Passage> open = new LinkedHashSet<>();
    private final Set<Passage> watchingCaller = new HashSet<>();
    private boolean clientClosed;
    private boolean serverClosed;

    /** An exchange under way. */
    public static final class Passage {
        private final Interception interception;
        private final CompletableFuture<Void> callerGone;
        private boolean sent;

        private Passage(Interception interception, CompletableFuture<Void> callerGone) {
            this.interception = interception;
            this.callerGone = callerGone;
        }
    }

    protected Session(
            String protocol,
            Channel client,
            Channel server,
            Interceptor interceptor,
            Class<Q> request,
            Class<A> reply) {
        this.protocol = protocol;
        this.client = client;
        this.callerPort = client.remoteAddress() instanceof InetSocketAddress caller ? caller.getPort() : 0;
        this.server = server;
        this.interceptor = interceptor;
        this.requests = new Lane<>(this, client, server, request, this::fromClient);
        this.replies = new Lane<>(this, server, client, reply, this::fromServer);
    }

    protected abstract void fromClient(Q frame);

    protected abstract void fromServer(A frame);

    protected final void start(ChannelHandler requestFramer, ChannelHandler replyFramer) {
        client.pipeline().addLast(requestFramer, requests);
        server.pipeline().addLast(replyFramer, replies);
        adjustReading();
    }

    protected final Passage begin(List<Message> messages, long session) {
        CompletableFuture<Void> callerGone = clientClosed ? completedFuture(null) : new CompletableFuture<>();
        Exchange exchange = new Exchange(messages, callerGone, session, callerPort);
        Passage passage = new Passage(interceptor.intercept(exchange), callerGone);
        open.add(passage);
        watchingCaller.add(passage);
        return passage;
    }

    /** Asks what becomes of a request. {@code then} gets any fate but a cut, which is dealt with here. */
    protected final <F> void offerRequest(Lane<F> lane, F frame, Passage passage, Consumer<Fate> then) {
        lane.hold(frame, passage.interception.request(), fate -> {
            if (fate instanceof Fate.Cut || !open.contains(passage)) {
                cut();
                return;
            }
            passage.sent = true;
            then.accept(fate);
        });
    }

    protected final void offerReply(A frame, Passage passage, StepResult result, Set<String> ids, Consumer<Fate> then) {
        CompletionStage<Fate> decision =
                open.remove(passage) ? passage.interception.reply(result, ids) : completedFuture(Fate.CUT);
        replies.hold(frame, decision, fate -> {
            watchingCaller.remove(passage);
            if (fate instanceof Fate.Cut) {
                cut();
            } else {
                then.accept(fate);
                closeIfDone();
            }
        });
    }

    protected final void holdReplyUntil(A frame, CompletionStage<?> ready, Runnable then) {
        replies.hold(frame, ready.thenApply(any -> Fate.PASS), fate -> then.run());
    }

    protected final void holdRequestUntil(Q frame, CompletionStage<?> ready, Runnable then) {
        requests.hold(frame, ready.thenApply(any -> Fate.PASS), fate -> {
            if (fate instanceof Fate.Pass) {
                then.run();
            }
        });
    }

    protected final void lookWhenLet(Q frame, Set<String> tables, Set<String> ids, Runnable then) {
        CompletableFuture<?> let = interceptor.looking(tables, ids).toCompletableFuture();
        if (let.isDone()) {
            then.run();
            return;
        }
        requests.holdWithUnflushed(frame, let.thenApply(any -> Fate.PASS), fate -> {
            if (fate instanceof Fate.Pass) {
                then.run();
            }
        });
    }

    protected final boolean requestsAreIdle() {
        return requests.isIdle();
    }

    protected final void endWithoutReply(Passage passage, StepResult result) {
        end(passage, interception -> interception.endedWithoutReply(result));
    }

    protected final void endAsNoStep(Passage passage) {
        end(passage, Interception::changedNothing);
    }

    private void end(Passage passage, Consumer<Interception> how) {
        watchingCaller.remove(passage);
        if (open.remove(passage)) {
            how.accept(passage.interception);
            closeIfDone();
        }
    }

    final void adjustReading() {
        requests.adjustReading();
        replies.adjustReading();
    }

    final void unreadable(Throwable cause) {
        Throwable root = requireNonNullElse(cause.getCause(), cause);
        interceptor.unreadable("not readable as " + protocol + ": "
                + requireNonNullElse(root.getMessage(), "a message is malformed (" + root + ")"));
        cut();
    }

    final void closed(Channel channel) {
        if (channel == client) {
            clientClosed = true;
            List.copyOf(watchingCaller).forEach(passage -> passage.callerGone.complete(null));
        } else {
            serverClosed = true;
        }
        adjustReading();
        closeIfDone();
    }

    final void closeIfDone() {
        if (serverClosed && replies.isIdle()) {
            cut();
        } else if (clientClosed && requests.isIdle() && open.isEmpty()) {
            requests.closeAfterFlush();
        } else if (clientClosed && requests.isIdle()) {
            var unused = server.eventLoop().schedule(this::cut, ORPHAN_SECONDS, TimeUnit.SECONDS);
        }
    }

    private void cut() {
        requests.discard();
        replies.discard();
        List<Passage> unanswered = List.copyOf(open);
        open.clear();
        unanswered.forEach(passage ->
                passage.interception.endedWithoutReply(passage.sent ? StepResult.UNKNOWN : StepResult.DROPPED));
        replies.closeAfterFlush();
        requests.closeAfterFlush();
    }
}
