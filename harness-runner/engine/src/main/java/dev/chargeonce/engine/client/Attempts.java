package dev.chargeonce.engine.client;

import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Answered.Purpose;
import dev.chargeonce.history.Standing;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Race;
import dev.chargeonce.system.SystemFile;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One request of a flow, with its copies. An attempt that promised nothing is made again, unchanged. */
final class Attempts {
    private static final Duration RETRY_INTERVAL = Duration.ofMillis(100);

    /** Is told of each attempt, on its thread. */
    interface Listener {
        void sending();

        void answered(Answered answer);

        Listener NONE = new Listener() {
            @Override
            public void sending() {}

            @Override
            public void answered(Answered answer) {}
        };
    }

    /**
     * What sets this sending of the request apart.
     *
     * @param number that of the request in the history
     * @param values placeholders that only this request has
     * @param hasLost for a request that may rightly be refused: whether a conflict that lasts can by now be taken as that
     */
    record Terms(
            int number,
            Map<String, Object> values,
            @Nullable BooleanSupplier hasLost) {}

    private final Customer.Shared round;
    private final RunningStack stack;
    private final Flow flow;
    private final OrderValues orderValues;
    private final Instruction.Request request;
    private final Purpose purpose;
    private final Terms terms;
    private final Listener listener;
    private final long sentMs;
    private volatile Testbed.@Nullable Reply suspectRefusal;
    private volatile boolean anyAccepted;
    private volatile boolean onlyConflicts = true;

    Attempts(
            Customer.Shared round,
            Flow flow,
            OrderValues orderValues,
            Instruction.Request request,
            Purpose purpose,
            Terms terms,
            Listener listener) {
        this.round = round;
        this.stack = round.stack();
        this.flow = flow;
        this.orderValues = orderValues;
        this.request = request;
        this.purpose = purpose;
        this.terms = terms;
        this.listener = listener;
        this.sentMs = stack.nowMs();
    }

    /** Returns whether any copy was accepted. */
    boolean send(int copies) {
        round.retryDeadline().newRequestAt(sentMs);
        Runnable insist = () -> stack.background().until(RETRY_INTERVAL, Customer.LONGEST_WAIT, () -> {
            Answered answer = attempt();
            return answer.definite()
                    || !request.retry()
                    || isLastingConflict(answer.status())
                    || round.retryDeadline().hasExpired();
        });
        stack.background()
                .await(IntStream.range(0, copies)
                        .mapToObj(any -> stack.background().run(insist))
                        .toList());
        Testbed.Reply refusal = suspectRefusal;
        if (!anyAccepted && refusal != null && !stack.restarts().faultsHaveBegun()) {
            throw Sender.failure(request, refusal, "no fault was in force");
        }
        return anyAccepted;
    }

    /** A conflict that lasts is how many an API refuses another body, or the loser of a race. */
    private boolean isLastingConflict(int status) {
        return status == HttpURLConnection.HTTP_CONFLICT
                && stack.nowMs() - sentMs > stack.timers().retryBudget().toMillis()
                && (purpose == Purpose.OTHER_BODY
                        || flow.races(request)
                        || (terms.hasLost != null && terms.hasLost.getAsBoolean()));
    }

    private Answered attempt() {
        Amount refundDue = request.refund() == null ? null : request.refund().of(orderValues.price());
        Map<String, Object> all = new HashMap<>(orderValues.values());
        all.putAll(terms.values);
        if (refundDue != null) {
            flow.amounts().placeholders("refund", refundDue).forEach(all::putIfAbsent);
        }
        listener.sending();
        SystemFile.Timers timers = stack.timers();
        Testbed.Reply reply = round.sender()
                .send(
                        request,
                        purpose == Purpose.OTHER_BODY,
                        all,
                        request.retry() ? timers.retryBudget() : timers.settles());
        boolean acceptedAnyway = request.accepts().contains(reply.status()) && purpose != Purpose.OTHER_BODY;
        String orderId = null;
        if ((reply.status() / 100 == 2 || acceptedAnyway) && purpose != Purpose.OTHER_BODY) {
            Map<String, String> captured =
                    acceptedAnyway ? Sender.whatThereIs(request, reply) : Sender.captures(request, reply);
            orderValues.learn(captured);
            orderId = purpose == Purpose.ORDER ? captured.get("id") : null;
        }
        if (reply.status() != HttpURLConnection.HTTP_CONFLICT || acceptedAnyway) {
            // After any other answer, or none, a conflict may be with this very request.
            onlyConflicts = false;
        }
        boolean lost =
                purpose != Purpose.OTHER_BODY && onlyConflicts && request.retry() && isLastingConflict(reply.status());
        Answered answer = new Answered(
                stack.nowMs(),
                orderValues.key(),
                terms.number,
                purpose,
                reply.status(),
                orderId,
                refundDue,
                trueOrMissing(acceptedAnyway),
                trueOrMissing(lost),
                trueOrMissing(request.cancels()));
        listener.answered(answer);
        stack.recorder().record(now -> answer);
        if (answer.accepted()) {
            anyAccepted = true;
        } else if (answer.refused() && isMistake(reply.status())) {
            suspectRefusal = reply;
        }
        return answer;
    }

    private static @Nullable Boolean trueOrMissing(boolean fact) {
        return fact ? Boolean.TRUE : null;
    }

    /** A flow that is meant to fail, or a race, may well end in a refusal, but not in one of its route or credentials. */
    private boolean isMistake(int status) {
        if (terms.hasLost != null) {
            // The control has shown that the request is right.
            return false;
        }
        Race race = flow.race();
        if (race == null || !race.has(request)) {
            return flow.expected() == Standing.PAID
                    || List.of(401, 404, 405, 415).contains(status);
        }
        // The winner may have deleted the order. A wrong route shows when the same request goes first.
        boolean mayBeGone = race.second().equals(request) && race.isWorthReversing();
        return List.of(401, 405, 415).contains(status) || (status == 404 && !mayBeGone);
    }
}
