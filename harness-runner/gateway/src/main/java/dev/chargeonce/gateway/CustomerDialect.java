package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.Amount;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The routes through which a flow plays the customer, whichever the provider. */
final class CustomerDialect implements Dialect {
    private final ProviderDialect provider;
    private final Timers timers;

    CustomerDialect(ProviderDialect provider, Timers timers) {
        this.provider = provider;
        this.timers = timers;
    }

    @Override
    public List<Route> routes() {
        return Stream.of(CustomerAction.values())
                .map(action -> Route.post(action.path(), CustomerAction.OPERATION, call -> visit(action, call)))
                .toList();
    }

    private Reply visit(CustomerAction action, Call call) {
        var visit = Visit.read(action, call, provider.pageUnit());
        var page = provider.page(visit)
                .orElseThrow(() -> new Refusal(error(404, "The gateway has no payment page for " + visit.payment())));
        if (visit.after().isEmpty() || action == CustomerAction.LEAVE) {
            return page.act(visit).reply();
        }
        timers.outcome(visit.after().get(), () -> page.act(visit));
        return new Landing(Landing.Status.SCHEDULED, null).reply();
    }

    @Override
    public IdempotentReplies.Rules idempotency() {
        return OwnDialect.PLAIN_KEYS;
    }

    @Override
    public JsonNode parameters(String query, String body) {
        return Json.parse(body);
    }

    @Override
    public Optional<Amount> amountIn(Route route, Call call) {
        return Visit.amountIn(call, provider.pageUnit());
    }

    @Override
    public Set<OddAnswer> oddAnswers(String operation, Call call) {
        return Set.of();
    }

    @Override
    public Reply invalid(String message) {
        return error(400, message);
    }

    @Override
    public Reply error(int status) {
        return OwnDialect.failure(status);
    }

    private static Reply error(int status, String message) {
        return Reply.of(status, Json.object().put("error", message));
    }
}
