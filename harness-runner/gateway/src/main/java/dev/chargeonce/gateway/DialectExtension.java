package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.extension.ResponseDefinitionTransformerV2;
import com.github.tomakehurst.wiremock.http.Request;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The WireMock extension that answers each request from the first dialect that has its route. */
final class DialectExtension implements ResponseDefinitionTransformerV2 {
    private final Map<Dialect, IdempotentReplies> dialects = new LinkedHashMap<>();
    private final Ledger ledger;

    DialectExtension(List<Dialect> dialects, Ledger ledger) {
        dialects.forEach(dialect -> this.dialects.put(dialect, new IdempotentReplies(dialect.idempotency())));
        this.ledger = ledger;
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
        for (var dialect : dialects.entrySet()) {
            var route = dialect.getKey().route(method, request.getUrl());
            if (route.isPresent()) {
                return answer(request, dialect.getKey(), route.get(), dialect.getValue());
            }
        }
        ledger.unknownRoute(method, Call.pathOf(request.getUrl()));
        return dialects.keySet().iterator().next().error(404);
    }

    private Reply answer(Request request, Dialect dialect, Route route, IdempotentReplies replies) {
        try {
            var body = new String(request.getBody(), UTF_8);
            var call = Call.decode(dialect, route, request.getUrl(), body, request::getHeader);
            Supplier<Reply> work =
                    () -> ledger.exclusively(() -> route.handler().apply(call));
            return route.operation().apply(body).equals("lookup") ? work.get() : replies.once(call, work);
        } catch (Refusal refusal) {
            return refusal.reply();
        } catch (IllegalArgumentException malformed) {
            return dialect.invalid(String.valueOf(malformed.getMessage()));
        }
    }
}
