package dev.chargeonce.plan;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.kind.Kill;
import dev.chargeonce.fault.kind.Pause;
import dev.chargeonce.fault.kind.StartInstance;
import dev.chargeonce.history.StepKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A case that waits for a round, with what decides which other cases can share that round. */
final class QueuedCase {
    /** Puts the cases that one strike can serve together side by side. */
    static final Comparator<QueuedCase> BY_STRIKE = Comparator.comparing(
                    (QueuedCase each) -> each.path.location(), CodeLocation.ORDER)
            .thenComparing(each -> each.treatment.orElse(null), Comparator.nullsFirst(Fault.Treatment.ORDER));

    /**
     * A restart would hide what another kind of fault had broken, and one kill can end in only one way.
     *
     * @param onStack the kinds of its faults that reach every key, with all toxics as one
     * @param scaled the service that has a second instance
     */
    record RoundType(boolean pauses, Set<Restart> restarts, Set<Class<?>> onStack, Optional<String> scaled) {}

    final Case planned;
    final StepPath path;

    /** Of its first fault. */
    final Optional<Fault.Treatment> treatment;

    /** Whether its faults keep a thread waiting, for seconds. */
    final boolean slow;

    final Optional<String> killedService;
    private final String service;
    private final boolean atHandlerCommit;
    final RoundType roundType;
    final boolean keepsAServiceDown;

    /** Whether all that it does to the stack can be shared: it strikes at a step, or adds an instance at the start. */
    final boolean canWaitForAnOutage;

    private final List<Outage> outages;
    private final boolean decidesFate;

    /** How often it has failed to fire. */
    int misses;

    QueuedCase(Case planned) {
        List<Fault> faults = planned.faults();
        this.planned = planned;
        this.path = planned.path();
        List<Fault> strikes =
                faults.stream().filter(fault -> !addsAnInstance(fault)).toList();
        this.treatment = strikes.stream().findFirst().map(Fault::treatment);
        this.decidesFate = strikes.stream().anyMatch(Fault::decidesFate);
        Optional<StepPattern> at =
                faults.stream().flatMap(fault -> Stream.ofNullable(fault.at())).findFirst();
        this.service = at.map(StepPattern::service).orElse("");
        this.atHandlerCommit = path.batching() == StepPath.Batching.NONE
                && at.filter(step -> step.kind() == StepKind.COMMIT).isPresent();
        List<Fault> onStack = strikes.stream()
                .filter(fault -> fault.kind().reach() == Reach.STACK)
                .toList();
        this.outages = onStack.stream()
                .map(fault -> new Outage(fault.action(), fault.hold(), serviceOf(fault)))
                .toList();
        this.canWaitForAnOutage =
                onStack.stream().allMatch(fault -> fault.moment().isAtStep());
        this.slow = !outages.isEmpty() || faults.stream().anyMatch(Fault::takesTime);
        this.keepsAServiceDown =
                faults.stream().anyMatch(fault -> !fault.action().downtime().isZero());
        this.killedService = faults.stream()
                .filter(fault -> fault.action() instanceof Kill)
                .flatMap(fault -> Stream.ofNullable(fault.at()))
                .flatMap(step -> Stream.ofNullable(step.service()))
                .findFirst();
        this.roundType = new RoundType(
                faults.stream().anyMatch(fault -> fault.action() instanceof Pause),
                faults.stream()
                        .flatMap(fault -> fault.action() instanceof Kill kill ? Stream.of(kill.restart()) : Stream.of())
                        .collect(toSet()),
                onStack.stream()
                        .<Class<?>>map(fault -> fault.action().getClass())
                        .collect(toSet()),
                faults.stream()
                        .filter(QueuedCase::addsAnInstance)
                        .map(QueuedCase::serviceOf)
                        .findFirst());
    }

    private static boolean addsAnInstance(Fault fault) {
        return fault.action() instanceof StartInstance && fault.moment() == Fault.Moment.START;
    }

    private static String serviceOf(Fault fault) {
        return Optional.ofNullable(fault.at()).map(StepPattern::service).orElse("");
    }

    /** Whether one of the two would spoil the other's step, or keep the other from reaching it. */
    boolean clashesWith(QueuedCase other) {
        for (Outage outage : outages) {
            if (!other.outages.stream().allMatch(outage::goesWith)) {
                return true;
            }
        }
        if (path.location().equals(other.path.location())) {
            return path.batching() != StepPath.Batching.NONE
                    && decidesFate
                    && other.decidesFate
                    && !treatment.equals(other.treatment);
        }
        return competesWith(other) || standsInTheWayOf(other) || other.standsInTheWayOf(this);
    }

    /** Handlers can take turns at a service's threads, but a batch that finds them taken is lost whole. */
    private boolean competesWith(QueuedCase other) {
        return (slow || other.slow)
                && service.equals(other.service)
                && path.followsDeliveryTo(service)
                && other.path.followsDeliveryTo(service)
                && !(atHandlerCommit && other.atHandlerCommit);
    }

    private boolean standsInTheWayOf(QueuedCase other) {
        // What kept a case from its step twice is not known, so no slow case may share a round with it again.
        return (slow && other.misses > 1)
                || (other.path.onTheWay().contains(path.location())
                        && (slow || other.path.batching() == StepPath.Batching.ROWS));
    }
}
