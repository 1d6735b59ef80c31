package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.extension.ResponseDefinitionTransformerV2;
import com.github.tomakehurst.wiremock.http.Request;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import java.util.function.Supplier;

/** The WireMock extension that answers each request from the dialect that has its route. */
final class DialectExtension implements ResponseDefinitionTransformerV2 {
    private final Router router;
    private final Ledger ledger;
    private final Reply unknownRoute;

    DialectExtension(Router router, Ledger ledger, Reply unknownRoute) {
        this.router = router;
        this.ledger = ledger;
        this.unknownRoute = unknownRoute;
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
        reply.headers().forEach(response::withHeader);
        return response.build();
    }

    private Reply answer(Request request) {
        var method = request.getMethod().getName();
        var endpoint = router.find(method, request.getUrl());
        if (endpoint.isEmpty()) {
            ledger.unknownRoute(method, Call.pathOf(request.getUrl()));
            return unknownRoute;
        }
        try {
            return answer(request, endpoint.get());
        } catch (Refusal refusal) {
            return refusal.reply();
        } catch (IllegalArgumentException malformed) {
            return endpoint.get().dialect().invalid(String.valueOf(malformed.getMessage()));
        } catch (RuntimeException bug) {
            // Left to WireMock, it would pass for a provider's 500, and the system would take the blame.
            ledger.unknownRoute(method, Call.pathOf(request.getUrl()) + " in a form that made it fail with " + bug);
            return endpoint.get().dialect().error(500);
        }
    }

    private Reply answer(Request request, Router.Endpoint endpoint) {
        var body = new String(request.getBody(), UTF_8);
        var operation = endpoint.operation(body);
        var dialect = endpoint.dialect();
        var decoded = endpoint.decode(request.getUrl(), body, request::getHeader);
        var asked = request.getHeader(OddAnswer.HEADER);
        var odd = asked == null
                ? OddAnswers.NONE
                : OddAnswers.parse(asked, dialect.oddAnswersOnRequest(operation, decoded), ledger::oddAnswerGiven);
        var call = decoded.asking(odd);
        Supplier<Reply> work = () ->
                ledger.exclusively(() -> odd.carryOut(call, endpoint.route().handler(), dialect::storedError));
        boolean keyed = !operation.equals(Route.LOOKUP) && !operation.equals(CustomerAction.OPERATION);
        return odd.asSent(keyed ? endpoint.replies().once(call, work) : work.get());
    }
}
