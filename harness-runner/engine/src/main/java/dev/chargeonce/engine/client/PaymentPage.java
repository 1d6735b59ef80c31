package dev.chargeonce.engine.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.jayway.jsonpath.JsonPath;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.system.Address;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Json;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The gateway's payment page, as the customer of one key uses it. */
record PaymentPage(Customer.Shared round, Flow flow, OrderValues order) {
    private static final JsonPath STATUS = JsonPath.compile("$.status");
    private static final JsonPath PAYMENT_ID = JsonPath.compile("$.paymentId");
    private static final JsonPath RETURN_PATH = JsonPath.compile("$.returnPath");

    /** A page to come back to often leads on to another. */
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /**
     * Says whether the flow goes on, which it does not once the page has closed.
     *
     * @param comeBack sends the browser's request to the service, and says whether it was accepted
     */
    boolean visit(Instruction.Visit visit, Predicate<Instruction.Request> comeBack) {
        RunningStack stack = round.stack();
        // The system cannot finish an order before its customer has.
        round.retryDeadline().newRequestAt(stack.nowMs() + visit.after().toMillis());
        stack.background().letPass(visit.after());
        Instruction.Request request = visit.request().withBody(bodyOf(visit));
        Testbed.Reply reply = round.sender()
                .send(request, false, order.values(), stack.timers().settles());
        if (reply.status() / 100 != 2) {
            // After a fault, the service may have handed out a page that the gateway never made.
            if (stack.restarts().faultsHaveBegun() && reply.status() == HttpURLConnection.HTTP_NOT_FOUND) {
                return false;
            }
            throw Sender.failure(request, reply, "the customer needs a page that the gateway knows");
        }
        if (Json.find(reply.body(), STATUS).filter("closed"::equals).isPresent()) {
            return false;
        }
        Json.find(reply.body(), PAYMENT_ID).ifPresent(id -> stack.tracker().capture(order.key(), id));
        order.learn(Sender.captures(request, reply));
        String service = visit.returnsTo();
        return service == null || comeBack.test(wayBack(service, request, reply));
    }

    private Map<Object, Object> bodyOf(Instruction.Visit visit) {
        Map<Object, Object> body =
                new LinkedHashMap<>((Map<?, ?>) requireNonNull(visit.request().body()));
        if (!body.containsKey("amount")) {
            order.priceIfKnown().ifPresent(price -> body.put("minorAmount", price.units()));
        }
        Optional.ofNullable(flow.currency()).ifPresent(currency -> body.putIfAbsent("currency", currency));
        if (visit.leaves()) {
            // A provider waits for up to a day, which a run in real time cannot.
            Duration open = requireNonNullElse(
                    visit.expiresAfter(), round.stack().timers().longestTimer().dividedBy(4));
            body.put("afterMs", open.toMillis());
        }
        return body;
    }

    private static Instruction.Request wayBack(String service, Instruction.Request request, Testbed.Reply reply) {
        String path = Json.find(reply.body(), RETURN_PATH)
                .orElseThrow(
                        () -> Sender.failure(
                                request,
                                reply,
                                "the page leads nowhere, so the customer cannot come back; give it a 'successUrl' or 'failUrl'"));
        // The path is the service's own text, and holds no placeholder of ours.
        return Instruction.Request.of(
                request.place(), "GET", new Address(service, path.replace("${", "$${")), Map.of(), REDIRECTS);
    }
}
