package dev.chargeonce.engine.client;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Answered.Purpose;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Race;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes one key through its flow.  */
public final class Customer {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private static final Duration IDLE_LOOK = Duration.ofMillis(300);

    /** The round ends the wait long before this, as its retry deadline expires. */
    static final Duration LONGEST_WAIT = Duration.ofDays(1);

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
    private final Racing racing;
    private final AtomicInteger refundsPromised = new AtomicInteger();
    private final CompletableFuture<Boolean> flowEnded = new CompletableFuture<>();
    private volatile int requestsToSend;
    private volatile boolean hasRivals;
    private volatile int refundsOwed;
    private volatile boolean cancelled;
    private volatile boolean accepted;
    private volatile boolean chargedLate;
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
        this.leftovers = round.auditor.leftoversOf(orderValues);
        this.racing = new Racing(stack, order.key());
        this.requestsToSend = flow.requests().size();
    }

    /** Leaves the flow's later requests to a workload. With rivals for its set-up, the order may be refused. */
    void onlyOpen(int requests, boolean amongRivals) {
        requestsToSend = requests;
        hasRivals = amongRivals;
    }

    /** What a workload's requests were promised. */
    void isOwed(int refunds, boolean cancellation) {
        refundsOwed = refunds;
        cancelled |= cancellation;
    }

    /** Completes with whether the flow went to its end. */
    CompletableFuture<Boolean> flowEnded() {
        return flowEnded;
    }

    OrderValues orderValues() {
        return orderValues;
    }

    Shared round() {
        return round;
    }

    public Workload.Order order() {
        return order;
    }

    public Key key() {
        return order.key();
    }

    public Racing racing() {
        return racing;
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
            flowEnded.complete(false);
            return false;
        }
    }

    /** Until then it has no order, which would pass for one that is final. */
    public boolean hasSetOff() {
        return flowEnded.isDone() || stack.tracker().lastStepMs(key()) > 0;
    }

    /** Uses the things that another customer has set up. */
    public void shareSetUpOf(Customer other) {
        flow.sharedByTwins().forEach(name -> values.put(name, other.values.get(name)));
    }

    /**
     * Sends the flow's requests, and stops at the first that is refused. Of a race, one is enough.
     *
     * @param orderCopies how many copies of the order to send at once, at the least
     * @param afterOrder runs once the order has been accepted
     */
    public void runFlow(int orderCopies, Runnable afterOrder) {
        flowEnded.complete(sendRequests(orderCopies, afterOrder));
    }

    private boolean sendRequests(int orderCopies, Runnable afterOrder) {
        Race race = flow.race();
        Predicate<Instruction> perform = instruction -> perform(instruction, orderCopies, afterOrder);
        for (int index = 0; index < requestsToSend; index++) {
            if (race != null && index == race.index() && index + 1 < requestsToSend) {
                if (!racing.run(race, perform, this::isSeenFinal)) {
                    return false;
                }
                // The race has sent its second request too.
                index++;
            } else if (!perform.test(flow.requests().get(index))) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether the flow can go on. */
    private boolean perform(Instruction instruction, int orderCopies, Runnable afterOrder) {
        if (instruction instanceof Instruction.Request request) {
            boolean isOrder = request.equals(flow.order());
            boolean taken = send(
                    request,
                    isOrder ? Purpose.ORDER : Purpose.FOLLOW_UP,
                    Math.max(request.copies(), isOrder ? orderCopies : 1));
            if (taken && isOrder) {
                afterOrder.run();
            }
            return taken;
        }
        if (instruction instanceof Instruction.Visit visit) {
            return visit(visit);
        }
        if (instruction instanceof Instruction.Await await) {
            return awaitFinal().filter(await.standing()::equals).isPresent();
        }
        round.sender.perform(List.of(instruction), values);
        return true;
    }

    /** While a fault keeps the database away, no order is. */
    public boolean isSeenFinal() {
        try {
            return isFinal();
        } catch (Unreachable e) {
            return false;
        }
    }

    private boolean visit(Instruction.Visit visit) {
        mayBeChargedLate();
        return new PaymentPage(round, flow, orderValues).visit(visit, back -> send(back, Purpose.FOLLOW_UP, 1));
    }

    /** The gateway may take its money when the system has already given the order up. */
    public void mayBeChargedLate() {
        chargedLate = true;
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
        AtomicReference<CompletableFuture<?>> nextLook = new AtomicReference<>(CompletableFuture.completedFuture(true));
        stack.background().until(POLL_INTERVAL, LONGEST_WAIT, () -> {
            // An order seldom changes without a step, and many customers asking all the time would slow the system.
            stack.background().await(List.of(requireNonNull(nextLook.get())));
            nextLook.set(CompletableFuture.anyOf(
                    stack.background().clock().pause(IDLE_LOOK), stack.tracker().nextChangeOf(key())));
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

    /** An order may stay paid while a promised refund is still to come, or undone while a late charge waits for its refund, and what a lost attempt left may yet be cleared up. */
    public boolean isFinal() {
        Standing standing = round.auditor.standing(values);
        int promised = refundsPromised.get();
        return isFinal(standing)
                && (standing != Standing.PAID || promised == 0 || round.auditor.refundsMade(orderValues) >= promised)
                && (refundsOwed == 0 || !standing.isComplete() || round.auditor.refundsMade(orderValues) >= refundsOwed)
                && !(cancelled && standing == Standing.PAID)
                && !(standing == Standing.UNDONE
                        && chargedLate
                        && stack.tracker().isUnrefunded(key()))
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
        boolean mayBeRefused = hasRivals && !(purpose == Purpose.ORDER && accepted);
        var terms = new Attempts.Terms(
                flow.requests().indexOf(request), Map.of(), mayBeRefused ? () -> hasLostToARival(purpose) : null);
        boolean taken = new Attempts(round, flow, orderValues, request, purpose, terms, new Attempts.Listener() {
                    @Override
                    public void sending() {
                        if (purpose == Purpose.ORDER) {
                            leftovers.ordering(values);
                        }
                        if (request.method().equals("GET") && isOfSecondInRace(request)) {
                            racing.sendingSecondAsARead();
                        }
                    }

                    @Override
                    public void answered(Answered answer) {
                        note(request, answer);
                    }
                })
                .send(copies);
        if (taken && request.cancels()) {
            cancelled = true;
        } else if (taken && request.refund() != null) {
            refundsPromised.incrementAndGet();
        }
        return taken;
    }

    /** A conflict may mean "sold out" or "still in progress", and only the books can tell which. */
    private boolean hasLostToARival(Purpose purpose) {
        try {
            boolean nothingIsHeld = stack.tracker().activity().inFlight() == 0;
            Standing standing = round.auditor.standing(values);
            return nothingIsHeld
                    && (standing == Standing.NONE || (standing == Standing.UNDONE && purpose != Purpose.ORDER));
        } catch (Unreachable e) {
            return false;
        }
    }

    private void note(Instruction.Request request, Answered answer) {
        if (answer.purpose() == Purpose.ORDER && answer.accepted()) {
            accepted = true;
            firstOrderId = firstOrderId == null ? answer.orderId() : firstOrderId;
        }
        if (answer.purpose() == Purpose.ORDER && !answer.definite()) {
            leftovers.attemptWasLost();
        }
        if (isOfSecondInRace(request) && answer.status() != 0) {
            racing.secondGotAnAnswer();
        }
    }

    /** The browser's way back from a payment page has the line of its visit. */
    private boolean isOfSecondInRace(Instruction.Request request) {
        Race race = flow.race();
        return race != null
                && (race.second() instanceof Instruction.Visit visit
                        ? visit.request().place().equals(request.place())
                                && !flow.requests().contains(request)
                        : race.second().equals(request));
    }
}
