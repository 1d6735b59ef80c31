package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.Direction;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.Crash;
import dev.chargeonce.fault.kind.Cut;
import dev.chargeonce.fault.kind.Duplicate;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Lose;
import dev.chargeonce.fault.kind.Partition;
import dev.chargeonce.fault.kind.Pause;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.fault.kind.Toxic;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.SeededRandom;
import dev.chargeonce.plan.StepPath;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.scenario.Bystanders;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;

/** Cases that no rule would pick, drawn from jqwik's generators: any flow, any steps, bystanders, faults over time. */
public final class RandomPlans {
    static final String SCENARIO = "random";
    private static final int MOST_BYSTANDERS = 20;
    private static final List<SweptKind> AT_CALLS =
            SweptKind.of(Lose.REPLY, Refuse.FAIL_AFTER, Refuse.REJECT, Duplicate.KIND);

    private final SystemSteps steps;
    private final SystemShape system;
    private final SeededRandom random;
    private final Restart restart;
    private final Queue<FlowStep> callsToCome = new ArrayDeque<>();
    private int drawn;

    /** Without {@code evict}, a killed consumer keeps its partitions for as long as it would in production. */
    public RandomPlans(SystemSteps steps, long seed, boolean evict) {
        this.steps = steps;
        this.system = steps.shape();
        this.random = new SeededRandom(seed, SCENARIO);
        this.restart = evict ? Restart.AT_ONCE : new Restart(TimeSpan.ZERO, Restart.Eviction.NEVER);
    }

    /** Up to this many faults at steps of one flow, for a client that may also repeat itself. */
    public Case atSteps(int mostFaults) {
        Trace trace = random.pick(steps.traces());
        List<FlowStep> ofFlow =
                steps.all().stream().filter(step -> step.trace().equals(trace)).toList();
        List<FlowStep> chosen = someOf(ofFlow, mostFaults).stream()
                .sorted(Comparator.comparingLong(step -> step.entry().afterMs()))
                .toList();
        List<Fault> faults = new ArrayList<>();
        for (FlowStep step : chosen) {
            Fault fault = faultAt(step, chosen.size() == 1);
            faults.add(faults.isEmpty() ? fault : fault.when(Fault.Moment.AFTERWARDS));
        }
        if (faults.size() < mostFaults) {
            repeatedOrder().ifPresent(faults::add);
        }
        return chosen.get(0).caseOf(SCENARIO, faults, " (" + ++drawn + ")");
    }

    private Fault faultAt(FlowStep step, boolean alone) {
        SweptKind swept = random.pick(SweptKind.ALL.stream()
                .filter(each -> each.isWorthTryingAt(step, steps.shape())
                        && (alone || !each.kind().equals(Pause.KIND)))
                // A soak shares these plans, and must not gather parked orders.
                .filter(each -> !each.onceAt(step.pattern(), system).action().isPermanent())
                .toList());
        Fault once = swept.onceAt(step.pattern(), system);
        if (once.action() instanceof Kill kill) {
            return once.doing(new Kill(kill.side(), restart));
        }
        boolean lasts = swept.kind().takes("repeat") && random.pick(List.of(true, false, false));
        return lasts ? once.repeated(Repeat.forTheRetryBudget(system)) : once;
    }

    /**
     * Picks the next gateway call (charge, refund, ...), and tries each temporary fault on it. Calls are few among the
     * steps, and they are where money moves, so none has a second turn before all have had their first.
     */
    public List<Case> atTheNextCall() {
        if (callsToCome.isEmpty()) {
            List<FlowStep> calls = steps.all().stream()
                    .filter(step -> step.kind() == StepKind.CALL)
                    .toList();
            if (calls.isEmpty()) {
                return List.of();
            }
            callsToCome.addAll(random.draw(() -> Arbitraries.shuffle(calls)));
        }
        FlowStep call = callsToCome.remove();
        return AT_CALLS.stream()
                .filter(swept -> swept.isWorthTryingAt(call, steps.shape()))
                .map(swept ->
                        call.caseOf(SCENARIO, List.of(swept.onceAt(call.pattern(), system)), " (" + ++drawn + ")"))
                .toList();
    }

    /** A mix of flows, with up to this many faults that strike at random times and know nothing of steps. */
    public Case overTime(int mostFaults) {
        return overTime(
                mostFaults,
                new Bystanders(
                        random.between(1, MOST_BYSTANDERS), system.retryBudget().length()));
    }

    public Case overTime(int mostFaults, Bystanders bystanders) {
        // One fault to a service, and a server crashes only beside faults of links: a restart needs its servers.
        List<String> struck = someOf(system.services().stream().sorted().toList(), mostFaults);
        boolean serverCrash = random.between(1, 6) == 1 && !system.servers().isEmpty();
        List<Fault> faults = new ArrayList<>();
        for (String service : struck) {
            StepPattern at = StepPattern.any(StepPattern.Sort.SERVE).orInService(service);
            Fault fault =
                    random.pick(serverCrash && faults.isEmpty() ? serverFaults(at) : serviceFaults(at, !serverCrash));
            faults.add(fault.afterStart(
                    TimeSpan.ofMillis(random.between(1, (int) bystanders.over().toMillis()))));
        }
        repeatedOrder().filter(any -> faults.size() < mostFaults).ifPresent(faults::add);
        return Case.of(
                        SCENARIO,
                        random.pick(steps.traces()).flow(),
                        faults,
                        " at random times (" + ++drawn + ")",
                        StepPath.NONE)
                .among(bystanders, false);
    }

    /** The one fault of this case, at a time and not at its step, among a mix of flows. */
    Case atARandomTime(Case outage) {
        Duration over = system.retryBudget().length();
        Fault fault = outage.faults().get(0).afterStart(TimeSpan.ofMillis(random.between(1, (int) over.toMillis())));
        return Case.of(SCENARIO, outage.flow(), List.of(fault), " at a random time (" + ++drawn + ")", StepPath.NONE)
                .among(new Bystanders(random.between(1, MOST_BYSTANDERS), over), outage.permanent());
    }

    /** Whether a rule made it, and not a draw. */
    public static boolean isPlanned(Case some) {
        return !some.scenario().equals(SCENARIO);
    }

    private List<Fault> serverFaults(StepPattern at) {
        return servers()
                .map(server -> Fault.of(new Crash(server, Restart.AT_ONCE), at))
                .toList();
    }

    private List<Fault> serviceFaults(StepPattern at, boolean mayRestart) {
        Peer link = random.pick(links());
        boolean holdBytes = random.pick(List.of(true, false));
        Direction direction = random.pick(List.of(Direction.BOTH, Direction.UPSTREAM, Direction.DOWNSTREAM));
        Map<String, Long> latency = Map.of("latency", (long) random.between(50, 1_000));
        List<Fault> choices = new ArrayList<>();
        Stream.of(
                        new Partition(link, direction, holdBytes),
                        new Cut(link),
                        new Toxic(Toxic.Type.LATENCY, link, Direction.BOTH, latency))
                .forEach(action -> choices.add(Fault.of(action, at).held(Hold.of(system.retryBudget()))));
        choices.add(Pause.pastEveryLease(at, system));
        // As likely as all the faults of links together.
        choices.addAll(Collections.nCopies(mayRestart ? 3 : 0, Fault.of(new Crash(Peer.SERVICE, restart), at)));
        return choices;
    }

    private List<Peer> links() {
        List<Peer> links = new ArrayList<>(List.of(Peer.ALL));
        servers().forEach(links::add);
        if (system.has(SystemShape.Feature.GATEWAY)) {
            links.add(Peer.GATEWAY);
        }
        return links;
    }

    private Stream<Peer> servers() {
        return system.serversInOrder().stream().map(server -> new Peer(server.name()));
    }

    private Optional<Fault> repeatedOrder() {
        return Optional.of(random.pick(List.of(RepeatOrder.allAtOnce(), RepeatOrder.inTurn())))
                .filter(fault -> fault.suits(system));
    }

    /** At least one, and no one twice. */
    private <T> List<T> someOf(List<T> choices, int most) {
        return random.draw(() -> Arbitraries.of(choices)
                .list()
                .ofMinSize(1)
                .ofMaxSize(Math.min(most, choices.size()))
                .uniqueElements());
    }
}
