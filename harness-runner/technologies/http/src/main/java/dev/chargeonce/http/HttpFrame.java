package dev.chargeonce.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.history.Ids;
import dev.chargeonce.wire.ByteIds;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequest;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A request or response, both as it came and decoded. */
record HttpFrame(HttpMessage head, ByteBuf original, ByteBuf body, boolean whole) {

    /** Credentials are long random tokens too, and must not reach the history. */
    private static final Pattern SECRET_HEADER =
            Pattern.compile("(?i).*(authorization|cookie|signature|secret|token|api-?key).*");

    private static final Pattern OFFER_OF_HTTP2 =
            Pattern.compile("(?i)\\r\\n(upgrade:|http2-settings:|connection:[^\\r]*(upgrade|http2-settings))[^\\r]*");

    /** A server that took up an offer of HTTP/2 could not be read, and a client that makes one can do without. */
    HttpFrame withoutOfferOfHttp2() {
        if (!head.headers().containsValue(HttpHeaderNames.UPGRADE, "h2c", true)) {
            return this;
        }
        head.headers().remove("HTTP2-Settings");
        String bytes = original.toString(ISO_8859_1);
        int endOfHead = bytes.indexOf("\r\n\r\n");
        String plain = OFFER_OF_HTTP2.matcher(bytes.substring(0, endOfHead)).replaceAll("");
        return new HttpFrame(head, Unpooled.copiedBuffer(plain + bytes.substring(endOfHead), ISO_8859_1), body, whole);
    }

    Optional<String> idempotencyKey() {
        return head.headers().names().stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).contains("idempoten"))
                .findFirst()
                .map(head.headers()::get);
    }

    /** The message as it came, with one more header at the end of its head. */
    ByteBuf withHeader(String name, String value) {
        String bytes = original.toString(ISO_8859_1);
        int endOfHead = bytes.indexOf("\r\n\r\n");
        return Unpooled.copiedBuffer(
                bytes.substring(0, endOfHead) + "\r\n" + name + ": " + value + bytes.substring(endOfHead), ISO_8859_1);
    }

    Set<String> ids() {
        Set<String> ids = new LinkedHashSet<>();
        if (head instanceof HttpRequest request) {
            Ids.collect(request.uri(), ids);
        }
        head.headers().forEach(header -> {
            if (!SECRET_HEADER.matcher(header.getKey()).matches()) {
                Ids.collect(header.getValue(), ids);
            }
        });
        ByteIds.collect(body, 0, body.readableBytes(), ids);
        return ids;
    }
}
