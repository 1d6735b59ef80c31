package dev.chargeonce.client;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Answered.Purpose;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.observe.Auditor;
import dev.chargeonce.observe.Databases;
import dev.chargeonce.observe.Leftovers;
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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one key through its flow. A request that promised nothing is sent again, unchanged, until its answer is definite. */
public final class Customer {
    private static final Duration RETRY_INTERVAL = Duration.ofMillis(100);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private static final long IDLE_LOOK_MS = 300;

    /** The round ends the wait long before this, by exhausting the customer's patience. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    /** What the customers of one round share. */
    public record Counter(
            Deployment deployment, Sender sender, Auditor auditor, Map<String, Object> shared, Patience patience) {}

    private final Workload.Order order;
    private final Flow flow;
    private final boolean permanentFault;
    private final Counter counter;
    private final Deployment deployment;
    private final Particulars particulars;
    private final Map<String, Object> values;
    private final Leftovers leftovers;
    private final AtomicInteger refundsPromised = new AtomicInteger();
    private volatile Sender.@Nullable Reply suspectRefusal;
    private volatile boolean accepted;
    private volatile @Nullable String firstOrderId;
    private volatile @Nullable Observed lastObserved;

    public Customer(Workload.Order order, boolean permanentFault, Counter counter) {
        this.order = order;
        this.permanentFault = permanentFault;
        this.counter = counter;
        this.deployment = counter.deployment;
        this.flow = deployment.system().flow(order.flow());
        this.particulars = new Particulars(order, flow, counter.shared, deployment);
        this.values = particulars.values();
        this.leftovers = new Leftovers(deployment, order.key());
    }

    public Workload.Order order() {
        return order;
    }

    public Key key() {
        return order.key();
    }

    public void setUp() {
        Map<String, Object> made = new HashMap<>(values);
        counter.sender.perform(flow.setup(), made, deployment);
        made.entrySet().removeAll(values.entrySet());
        values.putAll(made);
        particulars.learn(flow.anonymous() ? made : Map.of());
    }

    /** Under a fault set-up may fail, and the customer then goes away without ordering. */
    public boolean trySetUp() {
        try {
            setUp();
            return true;
        } catch (RunFailure | Databases.Unreachable e) {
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
                counter.sender.perform(List.of(instruction), values, deployment);
            }
        }
    }

    public void repeatOrder() {
        send(flow.order(), Purpose.ORDER, 1);
    }

    public void sendOtherBody() {
        send(flow.order(), Purpose.OTHER_BODY, 1);
    }

    /** How the order ended, unless patience ran out first. */
    public Optional<Standing> awaitFinal() {
        AtomicReference<Standing> seen = new AtomicReference<>(Standing.OPEN);
        AtomicReference<CompletableFuture<Boolean>> nextLook =
                new AtomicReference<>(CompletableFuture.completedFuture(true));
        deployment.background().until(POLL_INTERVAL, LONGEST_WAIT, () -> {
            // An order seldom changes without a step, and many customers asking all the time would slow the system.
            deployment.background().await(List.of(requireNonNull(nextLook.get())));
            nextLook.set(deployment
                    .tracker()
                    .nextChangeOf(key())
                    .completeOnTimeout(true, IDLE_LOOK_MS, TimeUnit.MILLISECONDS));
            try {
                seen.set(counter.auditor.standing(values));
            } catch (Databases.Unreachable e) {
                // A fault has taken the database down; the order is no more final for that.
                seen.set(Standing.OPEN);
            }
            return counter.patience.isExhausted() || isFinal(requireNonNull(seen.get()));
        });
        Optional<Standing> ended = Optional.of(requireNonNull(seen.get())).filter(this::isFinal);
        ended.ifPresent(standing -> deployment.recorder().record(now -> new Told(now, key(), standing)));
        return ended;
    }

    /** An order may stay paid while a promised refund is still to come, and what a lost attempt left may yet be cleared up. */
    public boolean isFinal() {
        Standing standing = counter.auditor.standing(values);
        int promised = refundsPromised.get();
        return isFinal(standing)
                && (standing != Standing.PAID
                        || promised == 0
                        || counter.auditor.refundsMade(key(), values) >= promised)
                && !counter.auditor.hasLeftovers(values, standing, leftovers);
    }

    private boolean isFinal(Standing standing) {
        return standing.isFinal(accepted, permanentFault);
    }

    public boolean hasEndedAsExpected() {
        Standing standing = counter.auditor.standing(values);
        return flow.expected() == Standing.OPEN ? standing.isComplete() : standing == flow.expected();
    }

    public void observe() {
        lastObserved = counter.auditor.observe(particulars, accepted, leftovers);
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
        long sentMs = deployment.recorder().nowMs();
        counter.patience.newRequestAt(sentMs);
        AtomicBoolean anyAccepted = new AtomicBoolean();
        Runnable insist = () -> deployment.background().until(RETRY_INTERVAL, LONGEST_WAIT, () -> {
            Answered answer = attempt(request, purpose);
            anyAccepted.compareAndSet(false, answer.accepted());
            // The order has long been accepted, so a conflict that lasts is how this API refuses another body.
            boolean refusedAsConflict = purpose == Purpose.OTHER_BODY
                    && answer.status() == HttpURLConnection.HTTP_CONFLICT
                    && answer.atMs() - sentMs
                            > deployment.system().timers().retryBudget().toMillis();
            return answer.definite() || !request.retry() || refusedAsConflict || counter.patience.isExhausted();
        });
        deployment
                .background()
                .await(IntStream.range(0, copies)
                        .mapToObj(any -> deployment.background().run(insist))
                        .toList());
        Sender.Reply refusal = suspectRefusal;
        if (!anyAccepted.get() && refusal != null && !deployment.restarts().faultsHaveBegun()) {
            throw Sender.failure(request, refusal, "no fault was in force");
        }
        if (anyAccepted.get() && request.refund() != null) {
            refundsPromised.incrementAndGet();
        }
        return anyAccepted.get();
    }

    private Answered attempt(Instruction.Request request, Purpose purpose) {
        Amount refundDue = request.refund() == null ? null : request.refund().of(particulars.price());
        Map<String, Object> all = new HashMap<>(values);
        Optional.ofNullable(refundDue).ifPresent(due -> all.putIfAbsent("refund", due.units()));
        if (purpose == Purpose.ORDER) {
            leftovers.ordering(values);
        }
        SystemFile.Timers timers = deployment.system().timers();
        Sender.Reply reply = counter.sender.send(
                request,
                purpose == Purpose.OTHER_BODY,
                all,
                deployment,
                request.retry() ? timers.retryBudget() : timers.settles());
        boolean acceptedAnyway = request.accepts().contains(reply.status()) && purpose != Purpose.OTHER_BODY;
        String orderId = null;
        if ((reply.status() / 100 == 2 || acceptedAnyway) && purpose != Purpose.OTHER_BODY) {
            Map<String, String> captured =
                    acceptedAnyway ? Sender.whatThereIs(request, reply) : Sender.captures(request, reply);
            particulars.learn(captured);
            if (purpose == Purpose.ORDER) {
                accepted = true;
                orderId = captured.get("id");
                firstOrderId = firstOrderId == null ? orderId : firstOrderId;
            }
        }
        Answered answer = new Answered(
                deployment.recorder().nowMs(),
                key(),
                flow.requests().indexOf(request),
                purpose,
                reply.status(),
                orderId,
                refundDue,
                acceptedAnyway ? Boolean.TRUE : null);
        deployment.recorder().record(now -> answer);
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
