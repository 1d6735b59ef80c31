package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.extension.ResponseDefinitionTransformerV2;
import com.github.tomakehurst.wiremock.http.Request;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import java.net.URLDecoder;
import java.util.function.Supplier;

/** The WireMock extension that answers every request from a dialect. */
final class DialectExtension implements ResponseDefinitionTransformerV2 {
    private final Dialect dialect;
    private final Ledger ledger;
    private final IdempotentReplies replies;

    DialectExtension(Dialect dialect, Ledger ledger) {
        this.dialect = dialect;
        this.ledger = ledger;
        this.replies = new IdempotentReplies(dialect.idempotency());
    }

    @Override
    public String getName() {
        return "payment-gateway";
    }

    @Override
    public ResponseDefinition transform(ServeEvent event) {
        var reply = answer(event.getRequest());
        var response = new ResponseDefinitionBuilder()
                .withStatus(reply.status())
                .withHeader("Content-Type", Reply.CONTENT_TYPE)
                .withBody(reply.body().getBytes(UTF_8));
        if (reply.replayed()) {
            response.withHeader("Idempotent-Replayed", "true");
        }
        return response.build();
    }

    private Reply answer(Request request) {
        var method = request.getMethod().getName();
        var route = dialect.route(method, request.getUrl()).orElse(null);
        if (route == null) {
            ledger.unknownRoute(method, Call.pathOf(request.getUrl()));
            return dialect.error(404);
        }
        try {
            var call = decode(request, route);
            Supplier<Reply> work =
                    () -> ledger.exclusively(() -> route.handler().apply(call));
            return method.equals("GET") ? work.get() : replies.once(call, work);
        } catch (Refusal refusal) {
            return refusal.reply();
        } catch (IllegalArgumentException malformed) {
            return dialect.invalid(String.valueOf(malformed.getMessage()));
        }
    }

    private Call decode(Request request, Route route) {
        var url = request.getUrl();
        var path = Call.pathOf(url);
        var query = url.substring(Math.min(url.length(), path.length() + 1));
        return new Call(
                URLDecoder.decode(url, UTF_8),
                URLDecoder.decode(route.idIn(path), UTF_8),
                dialect.parameters(query, new String(request.getBody(), UTF_8)),
                request::getHeader);
    }
}
