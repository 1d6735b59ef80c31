package dev.chargeonce.engine.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Standing;
import dev.chargeonce.scenario.Operation;
import dev.chargeonce.system.FlowParts;
import dev.chargeonce.system.Instruction;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Does to one order what a workload says. Any of its requests may be refused, and the properties go by the answers. */
public final class WorkloadCustomer {
    /** {@code number} is the same for a request and its repeats, and lies beyond those of the flow. */
    private record Ask(int number, Instruction.Request request, boolean oncePaid, Map<String, Object> keys) {}

    private final Customer customer;
    private final FlowParts parts;
    private final Customer.Shared round;
    private final List<Ask> refunds = new ArrayList<>();
    private final Map<Integer, Integer> acceptedPercents = new HashMap<>();
    private boolean cancelled;
    private volatile boolean seenPaid;

    public WorkloadCustomer(Customer customer, FlowParts parts, Operation.SetUp setUp) {
        this.customer = customer;
        this.parts = parts;
        this.round = customer.round();
        customer.onlyOpen(parts.opening(), setUp != Operation.SetUp.OWN);
        if (setUp == Operation.SetUp.SCARCE) {
            customer.orderValues().values().putAll(parts.flow().scarce());
        }
    }

    public Customer customer() {
        return customer;
    }

    /** Waits for the flow's opening, and says whether all of it was accepted. */
    public boolean awaitPlaced() {
        round.stack().background().await(List.of(customer.flowEnded()));
        return customer.flowEnded().join();
    }

    /** Is called in the order of the workload, so that it is not up to the scheduler which refund is the first. */
    public Runnable prepare(Operation.Act act) {
        Runnable work = switch (act.verb()) {
            case AWAIT -> this::awaitPaid;
            case REPEAT -> customer::repeatOrder;
            case CANCEL -> sending(cancel());
            case REFUND -> sending(newRefund(act.percent()));
            case REPEAT_REFUND -> sending(refunds.get(0));
        };
        return () -> {
            if (awaitPlaced() && !round.retryDeadline().hasExpired()) {
                work.run();
            }
        };
    }

    private Ask cancel() {
        FlowParts.FollowUp cancel = parts.cancel().orElseThrow();
        return new Ask(parts.flow().requests().size(), cancel.request(), cancel.oncePaid(), Map.of());
    }

    private Ask newRefund(@Nullable Integer percent) {
        FlowParts.FollowUp refund = parts.refund().orElseThrow();
        int number = parts.flow().requests().size() + 1 + refunds.size();
        Map<String, Object> keys = new HashMap<>();
        for (String name : refund.ownKeys()) {
            byte[] seed = (customer.key() + name + "/" + number).getBytes(UTF_8);
            keys.put(name, UUID.nameUUIDFromBytes(seed).toString());
        }
        Instruction.Request request = percent == null
                ? refund.request()
                : refund.request().giving(new Instruction.RefundDue(percent, Amount.ZERO, RoundingMode.DOWN), false);
        Ask ask = new Ask(number, request, refund.oncePaid(), keys);
        refunds.add(ask);
        return ask;
    }

    /** An order that was seen paid is asked again whatever has become of it since, and must then say no. */
    private boolean awaitPaid() {
        if (customer.awaitFinal().filter(Standing.PAID::equals).isPresent()) {
            seenPaid = true;
        }
        return seenPaid;
    }

    private Runnable sending(Ask ask) {
        return () -> {
            if (!ask.oncePaid || seenPaid || awaitPaid()) {
                send(ask);
            }
        };
    }

    private void send(Ask ask) {
        ask.keys.values().forEach(id -> round.stack().tracker().capture(customer.key(), id.toString()));
        var attempts = new Attempts(
                round,
                parts.flow(),
                customer.orderValues(),
                ask.request,
                Answered.Purpose.FOLLOW_UP,
                new Attempts.Terms(ask.number, ask.keys, () -> true),
                Attempts.Listener.NONE);
        if (attempts.send(ask.request.copies())) {
            noteAccepted(ask);
        }
    }

    private synchronized void noteAccepted(Ask ask) {
        if (ask.request.cancels()) {
            cancelled = true;
        } else {
            acceptedPercents.put(
                    ask.number, requireNonNull(ask.request.refund()).percent());
        }
        int percent = acceptedPercents.values().stream().mapToInt(each -> each).sum();
        boolean cancelGivesTheRest = cancelled && percent > 0 && percent < 100;
        customer.isOwed(acceptedPercents.size() + (cancelGivesTheRest ? 1 : 0), cancelled);
    }
}
