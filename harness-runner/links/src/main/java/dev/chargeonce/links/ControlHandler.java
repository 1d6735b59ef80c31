package dev.chargeonce.links;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP side of the control API. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in a closed channel, which is handled.
final class ControlHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(ControlHandler.class);

    private final ControlApi api;
    private final Executor requests;

    ControlHandler(ControlApi api, Executor requests) {
        this.api = api;
        this.requests = requests;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (request.decoderResult().isFailure()) {
            context.close();
            return;
        }
        // Any web page can make a browser post to loopback.
        boolean browser = request.headers().get(HttpHeaderNames.USER_AGENT, "").startsWith("Mozilla/");
        String method = request.method().name();
        String uri = request.uri();
        String body = request.content().toString(StandardCharsets.UTF_8);
        requests.execute(() -> {
            if (browser) {
                reply(context, 403, "text/plain; charset=utf-8", "User agent not allowed\n");
            } else {
                ControlApi.Reply reply = api.answer(method, uri, body);
                reply(context, reply.status(), "application/json", Objects.toString(reply.body(), ""));
            }
        });
    }

    private static void reply(ChannelHandlerContext context, int status, String contentType, String body) {
        var response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(status),
                Unpooled.copiedBuffer(body, StandardCharsets.UTF_8));
        response.headers().set(HttpHeaderNames.CONTENT_TYPE, contentType);
        HttpUtil.setContentLength(response, response.content().readableBytes());
        context.writeAndFlush(response);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing a control connection", cause);
        context.close();
    }
}
