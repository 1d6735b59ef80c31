package dev.chargeonce.wire.http;

import dev.chargeonce.history.Ids;
import dev.chargeonce.wire.ByteIds;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequest;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A request or response, both as it came and decoded. */
record HttpFrame(HttpMessage head, ByteBuf original, ByteBuf body, boolean whole) {

    /** Credentials are long random tokens too, and must not reach the history. */
    private static final Pattern SECRET_HEADER =
            Pattern.compile("(?i).*(authorization|cookie|signature|secret|token|api-?key).*");

    boolean hasIdempotencyKey() {
        return head.headers().names().stream()
                .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains("idempoten"));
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
