package dev.chargeonce.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.wire.Session;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows one connection, a request at a time. */
final class HttpSession extends Session<HttpFrame, HttpFrame> {
    private static final int COPY_TIMEOUT_SECONDS = 30;

    /** {@code copy} completes once the second copy of a duplicated request has been answered too. */
    private record Owed(HttpMethod method, @Nullable Passage step, CompletableFuture<Void> copy) {}

    private final Routes routes;
    private final Deque<Owed> owed = new ArrayDeque<>();

    private HttpSession(Channel client, Channel server, Routes routes, Interceptor interceptor) {
        super("HTTP", client, server, interceptor, HttpFrame.class, HttpFrame.class);
        this.routes = routes;
    }

    static void join(Channel client, Channel server, Routes routes, Interceptor interceptor) {
        HttpSession session = new HttpSession(client, server, routes, interceptor);
        session.start(HttpFramers.requests(), HttpFramers.replies(session::answersHeadRequest));
    }

    private boolean answersHeadRequest() {
        return !owed.isEmpty() && owed.element().method.equals(HttpMethod.HEAD);
    }

    @Override
    protected void fromClient(HttpFrame received) {
        if (!received.whole()) {
            replies.sendNow(Unpooled.copiedBuffer("HTTP/1.1 100 Continue\r\n\r\n", UTF_8));
            return;
        }
        HttpFrame frame = received.withoutOfferOfHttp2();
        HttpRequest request = (HttpRequest) frame.head();
        String body = frame.body().toString(UTF_8);
        Optional<String> subject = routes.subject(request.method().name(), request.uri(), body);
        if (subject.isEmpty()) {
            owed.add(new Owed(request.method(), null, completedFuture(null)));
            requests.send(frame.original());
            return;
        }
        Set<String> ids = frame.ids();
        ids.addAll(routes.impliedIds(request.method().name(), request.uri(), body));
        Optional<String> key = frame.idempotencyKey();
        Message message = Message.request(routes.kind(), subject.get(), ids, key.isPresent())
                .seenByGatewayAs(routes.atGateway(request.method().name(), request.uri(), body, key.orElse(null)));
        Passage step = begin(List.of(message), 0);
        offerRequest(requests, frame, step, fate -> {
            if (fate instanceof Fate.Refuse refusal) {
                replies.sendNow(error(refusal));
                endWithoutReply(step, StepResult.DROPPED);
                return;
            }
            owed.add(new Owed(
                    request.method(),
                    step,
                    fate instanceof Fate.Twice ? sendCopy(frame.original().copy()) : completedFuture(null)));
            routes.forwarded();
            requests.send(
                    fate instanceof Fate.Marked mark
                            ? frame.withHeader(mark.header(), mark.value())
                            : frame.original());
        });
    }

    @Override
    protected void fromServer(HttpFrame frame) {
        int status = ((HttpResponse) frame.head()).status().code();
        if (status == HttpResponseStatus.CONTINUE.code()) {
            // The wire has said so already.
            return;
        }
        Owed answered = status < HttpResponseStatus.OK.code() ? null : owed.poll();
        if (answered == null || answered.step == null) {
            replies.send(frame.original());
            return;
        }
        Passage step = answered.step;
        routes.answered(status);
        StepResult result = status < HttpResponseStatus.BAD_REQUEST.code() ? StepResult.DONE : StepResult.FAILED;
        holdReplyUntil(
                frame,
                answered.copy,
                () -> offerReply(
                        frame,
                        step,
                        result,
                        frame.ids(),
                        fate -> replies.send(fate instanceof Fate.Refuse refusal ? error(refusal) : frame.original())));
    }

    private CompletableFuture<Void> sendCopy(ByteBuf request) {
        ChannelFuture connecting = new Bootstrap()
                .group(server.eventLoop())
                .channel(server.getClass())
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel copy) {
                        copy.pipeline()
                                .addLast(
                                        new ReadTimeoutHandler(COPY_TIMEOUT_SECONDS),
                                        HttpFramers.replies(() -> false),
                                        new CloseOnReply());
                    }
                })
                .connect(server.remoteAddress());
        connecting.addListener(connected ->
                connecting.channel().writeAndFlush(request).addListener(ChannelFutureListener.CLOSE_ON_FAILURE));
        CompletableFuture<Void> answered = new CompletableFuture<>();
        connecting.channel().closeFuture().addListener(closed -> answered.complete(null));
        return answered;
    }

    private static final class CloseOnReply extends SimpleChannelInboundHandler<HttpFrame> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpFrame reply) {
            var unused = context.close();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var unused = context.close();
        }
    }

    private ByteBuf error(Fate.Refuse refusal) {
        HttpResponseStatus status = HttpResponseStatus.parseLine(refusal.code());
        Routes.ErrorBody error = routes.error(status.code());
        byte[] body = error.body().getBytes(UTF_8);
        String head = "HTTP/1.1 " + status + "\r\nContent-Type: " + error.contentType() + "\r\nContent-Length: "
                + body.length + "\r\n\r\n";
        return Unpooled.wrappedBuffer(head.getBytes(UTF_8), body);
    }
}
