package dev.chargeonce.http;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SniHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Ends TLS on a link if the client begins with it, so that what follows in the pipeline reads plain HTTP. */
public final class TlsEnd extends ByteToMessageDecoder {
    /** The first byte of a TLS handshake. No HTTP method begins with it. */
    private static final int HANDSHAKE = 0x16;

    private static final Pattern DISTRUST =
            Pattern.compile("Received fatal alert: (unknown_ca|certificate_unknown|bad_certificate)");

    private final Supplier<Certificates> certificates;
    private final Consumer<String> distrusted;
    private String host = "its host";

    /** {@code distrusted} is told the host whose certificate a client has said that it does not accept. */
    public TlsEnd(Supplier<Certificates> certificates, Consumer<String> distrusted) {
        this.certificates = certificates;
        this.distrusted = distrusted;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (in.getByte(in.readerIndex()) == HANDSHAKE) {
            context.pipeline().addAfter(context.name(), null, new Failures());
            context.pipeline().addAfter(context.name(), null, new ByName());
        }
        context.pipeline().remove(this);
    }

    private SslContext contextFor(@Nullable String name) {
        host = requireNonNullElse(name, host);
        return certificates.get().contextFor(name);
    }

    /** It has no timeouts, as those would run on real time, and a fault may hold bytes for as long as it likes. */
    private final class ByName extends SniHandler {
        ByName() {
            super(TlsEnd.this::contextFor, 0);
        }

        @Override
        protected SslHandler newSslHandler(SslContext context, ByteBufAllocator allocator) {
            SslHandler handler = super.newSslHandler(context, allocator);
            handler.setHandshakeTimeoutMillis(0);
            handler.setCloseNotifyFlushTimeoutMillis(0);
            return handler;
        }
    }

    /** A fault of the link can garble TLS. That ends the connection, and says nothing of the service's HTTP. */
    private final class Failures extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            if (!(failure instanceof DecoderException && failure.getCause() instanceof SSLException cause)) {
                context.fireExceptionCaught(failure);
                return;
            }
            if (DISTRUST.matcher(String.valueOf(cause.getMessage())).find()) {
                distrusted.accept(host);
            }
            var unused = context.close();
        }
    }
}
