package dev.chargeonce.engine.client;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Answered.Purpose;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.SystemFile;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one key through its flow. A request that promised nothing is sent again, unchanged, until its answer is definite. */
public final class Customer {
    private static final Duration RETRY_INTERVAL = Duration.ofMillis(100);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private static final Duration IDLE_LOOK = Duration.ofMillis(300);

    /** The round ends the wait long before this, as its retry deadline expires. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    /** What the customers of one round share. */
    public record Shared(
            RunningStack stack,
            Sender sender,
            Auditor auditor,
            Map<String, Object> setUpValues,
            RetryDeadline retryDeadline) {}

    private final Workload.Order order;
    private final Flow flow;
    private final boolean permanentFault;
    private final Shared round;
    private final RunningStack stack;
    private final OrderValues orderValues;
    private final Map<String, Object> values;
    private final Leftovers leftovers;
    private final AtomicInteger refundsPromised = new AtomicInteger();
    private volatile Testbed.@Nullable Reply suspectRefusal;
    private volatile boolean accepted;
    private volatile @Nullable String firstOrderId;
    private volatile @Nullable Observed lastObserved;

    public Customer(Workload.Order order, boolean permanentFault, Shared round) {
        this.order = order;
        this.permanentFault = permanentFault;
        this.round = round;
        this.stack = round.stack;
        this.flow = stack.system().flow(order.flow());
        this.orderValues = new OrderValues(order, flow, round.setUpValues, stack);
        this.values = orderValues.values();
        this.leftovers = round.auditor.leftoversOf(order.key());
    }

    public Workload.Order order() {
        return order;
    }

    public Key key() {
        return order.key();
    }

    public void setUp() {
        Map<String, Object> made = new HashMap<>(values);
        round.sender.perform(flow.setup(), made);
        made.entrySet().removeAll(values.entrySet());
        values.putAll(made);
        orderValues.learn(flow.anonymous() ? made : Map.of());
    }

    /** Under a fault set-up may fail, and the customer then goes away without ordering. */
    public boolean trySetUp() {
        try {
            setUp();
            return true;
        } catch (RunFailure | Unreachable e) {
            return false;
        }
    }

    /** Uses the things that another customer has set up. */
    public void shareSetUpOf(Customer other) {
        flow.sharedByTwins().forEach(name -> values.put(name, other.values.get(name)));
    }

    /**
     * Sends the flow's requests, and stops at the first that is refused.
     *
     * @param orderCopies how many copies of the order to send at once, at the least
     * @param afterOrder runs once the order has been accepted
     */
    public void runFlow(int orderCopies, Runnable afterOrder) {
        for (Instruction instruction : flow.requests()) {
            if (instruction instanceof Instruction.Request request) {
                boolean isOrder = request.equals(flow.order());
                if (!send(
                        request,
                        isOrder ? Purpose.ORDER : Purpose.FOLLOW_UP,
                        Math.max(request.copies(), isOrder ? orderCopies : 1))) {
                    return;
                }
                if (isOrder) {
                    afterOrder.run();
                }
            } else if (instruction instanceof Instruction.Await await) {
                if (awaitFinal().filter(await.standing()::equals).isEmpty()) {
                    return;
                }
            } else {
                round.sender.perform(List.of(instruction), values);
            }
        }
    }

    public void repeatOrder() {
        send(flow.order(), Purpose.ORDER, 1);
    }

    public void sendOtherBody() {
        send(flow.order(), Purpose.OTHER_BODY, 1);
    }

    /** How the order ended, unless the retry deadline came first. */
    public Optional<Standing> awaitFinal() {
        AtomicReference<Standing> seen = new AtomicReference<>(Standing.OPEN);
        AtomicReference<CompletableFuture<Boolean>> nextLook =
                new AtomicReference<>(CompletableFuture.completedFuture(true));
        stack.background().until(POLL_INTERVAL, LONGEST_WAIT, () -> {
            // An order seldom changes without a step, and many customers asking all the time would slow the system.
            stack.background().await(List.of(requireNonNull(nextLook.get())));
            nextLook.set(stack.background()
                    .clock()
                    .completeAfter(IDLE_LOOK, stack.tracker().nextChangeOf(key()), true));
            try {
                seen.set(round.auditor.standing(values));
            } catch (Unreachable e) {
                // A fault has taken the database down; the order is no more final for that.
                seen.set(Standing.OPEN);
            }
            return round.retryDeadline.hasExpired() || isFinal(requireNonNull(seen.get()));
        });
        Optional<Standing> ended = Optional.of(requireNonNull(seen.get())).filter(this::isFinal);
        ended.ifPresent(standing -> stack.recorder().record(now -> new Told(now, key(), standing)));
        return ended;
    }

    /** An order may stay paid while a promised refund is still to come, and what a lost attempt left may yet be cleared up. */
    public boolean isFinal() {
        Standing standing = round.auditor.standing(values);
        int promised = refundsPromised.get();
        return isFinal(standing)
                && (standing != Standing.PAID || promised == 0 || round.auditor.refundsMade(key(), values) >= promised)
                && !round.auditor.hasLeftovers(values, standing, leftovers);
    }

    private boolean isFinal(Standing standing) {
        return standing.isFinal(accepted, permanentFault);
    }

    public boolean hasEndedAsExpected() {
        Standing standing = round.auditor.standing(values);
        return flow.expected() == Standing.OPEN ? standing.isComplete() : standing == flow.expected();
    }

    public void observe() {
        lastObserved = round.auditor.observe(orderValues, accepted, leftovers);
    }

    public Optional<Observed> lastObserved() {
        return Optional.ofNullable(lastObserved);
    }

    /** The id that the order was first given. */
    public Optional<String> orderId() {
        return Optional.ofNullable(firstOrderId);
    }

    public boolean canRepeatOrder() {
        return accepted && flow.order().retry();
    }

    /** Returns whether any copy was accepted. */
    private boolean send(Instruction.Request request, Purpose purpose, int copies) {
        long sentMs = stack.nowMs();
        round.retryDeadline.newRequestAt(sentMs);
        AtomicBoolean anyAccepted = new AtomicBoolean();
        Runnable insist = () -> stack.background().until(RETRY_INTERVAL, LONGEST_WAIT, () -> {
            Answered answer = attempt(request, purpose);
            anyAccepted.compareAndSet(false, answer.accepted());
            // The order has long been accepted, so a conflict that lasts is how this API refuses another body.
            boolean refusedAsConflict = purpose == Purpose.OTHER_BODY
                    && answer.status() == HttpURLConnection.HTTP_CONFLICT
                    && answer.atMs() - sentMs > stack.timers().retryBudget().toMillis();
            return answer.definite() || !request.retry() || refusedAsConflict || round.retryDeadline.hasExpired();
        });
        stack.background()
                .await(IntStream.range(0, copies)
                        .mapToObj(any -> stack.background().run(insist))
                        .toList());
        Testbed.Reply refusal = suspectRefusal;
        if (!anyAccepted.get() && refusal != null && !stack.restarts().faultsHaveBegun()) {
            throw Sender.failure(request, refusal, "no fault was in force");
        }
        if (anyAccepted.get() && request.refund() != null) {
            refundsPromised.incrementAndGet();
        }
        return anyAccepted.get();
    }

    private Answered attempt(Instruction.Request request, Purpose purpose) {
        Amount refundDue = request.refund() == null ? null : request.refund().of(orderValues.price());
        Map<String, Object> all = new HashMap<>(values);
        Optional.ofNullable(refundDue).ifPresent(due -> all.putIfAbsent("refund", due.units().longValue()));
        if (purpose == Purpose.ORDER) {
            leftovers.ordering(values);
        }
        SystemFile.Timers timers = stack.timers();
        Testbed.Reply reply = round.sender.send(
                request, purpose == Purpose.OTHER_BODY, all, request.retry() ? timers.retryBudget() : timers.settles());
        boolean acceptedAnyway = request.accepts().contains(reply.status()) && purpose != Purpose.OTHER_BODY;
        String orderId = null;
        if ((reply.status() / 100 == 2 || acceptedAnyway) && purpose != Purpose.OTHER_BODY) {
            Map<String, String> captured =
                    acceptedAnyway ? Sender.whatThereIs(request, reply) : Sender.captures(request, reply);
            orderValues.learn(captured);
            if (purpose == Purpose.ORDER) {
                accepted = true;
                orderId = captured.get("id");
                firstOrderId = firstOrderId == null ? orderId : firstOrderId;
            }
        }
        Answered answer = new Answered(
                stack.nowMs(),
                key(),
                flow.requests().indexOf(request),
                purpose,
                reply.status(),
                orderId,
                refundDue,
                acceptedAnyway ? Boolean.TRUE : null);
        stack.recorder().record(now -> answer);
        if (purpose == Purpose.ORDER && !answer.definite()) {
            leftovers.attemptWasLost();
        }
        if (answer.refused() && isMistake(reply.status())) {
            suspectRefusal = reply;
        }
        return answer;
    }

    /** A flow that is meant to fail may well end in a refusal, but not in one of its route or credentials. */
    private boolean isMistake(int status) {
        return flow.expected() == Standing.PAID || List.of(401, 404, 405, 415).contains(status);
    }
}
