package dev.chargeonce.explore.tactic;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Direction;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.Crash;
import dev.chargeonce.fault.kind.Cut;
import dev.chargeonce.fault.kind.Partition;
import dev.chargeonce.fault.kind.RepeatOrder;
import dev.chargeonce.fault.kind.Toxic;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.scenario.Bystanders;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A link, a server or a service is away, for a while or for hours, while the rest of the system goes on. */
record Outages(SystemSteps steps) {
    static final String SCENARIO = "outage";

    private static final int A_CROWD = 30;

    private static final Map<Toxic.Type, Map<String, Long>> TOXICS = new EnumMap<>(Map.of(
            Toxic.Type.LATENCY, Map.of("latency", 300L),
            Toxic.Type.BANDWIDTH, Map.of("rate", 32L),
            Toxic.Type.RESET, Map.of(),
            Toxic.Type.SLICER, Map.of("average_size", 64L),
            Toxic.Type.SLOW_CLOSE, Map.of("delay", 500L),
            Toxic.Type.LIMIT_DATA, Map.of("bytes", 2_000L)));

    Stream<Candidate> candidates(List<FlowStep> where) {
        Stream<Candidate> atSteps = where.stream()
                .flatMap(step -> Stream.of(
                                linksInUse(step).flatMap(link -> ofLink(step, link)),
                                ofItsServer(step),
                                ofItsService(step))
                        .flatMap(some -> some));
        return Stream.concat(
                        atSteps, steps.firstOfEachService(any -> true).stream().flatMap(this::badLinks))
                .map(Candidate::asOutage);
    }

    /** The step's own link and, where the step acts on the outside, the stores that must then record it. */
    private Stream<Peer> linksInUse(FlowStep step) {
        Stream<Peer> own = switch (step.kind()) {
            case CALL -> Stream.of(Peer.GATEWAY);
            case SERVE ->
                Stream.of(Peer.HTTP).filter(any -> !step.entry().name().deliversWebhook());
            default -> ServerRole.at(step.kind()).stream().map(Peer::of);
        };
        return Stream.concat(own, steps.storesToRecord(step).stream().map(Peer::of));
    }

    private Stream<Candidate> ofLink(FlowStep step, Peer link) {
        String tactic = "partition from " + link;
        Stream<Candidate> partitions = Stream.of(
                        partition(step, "", new Partition(link, Direction.BOTH, false)),
                        partition(step, ", whose replies are lost", new Partition(link, Direction.DOWNSTREAM, false)),
                        partition(step, ", which hears all later", new Partition(link, Direction.UPSTREAM, true)))
                .map(form -> form.as(tactic));
        // With no way in, a service does nothing that its own death would not show.
        if (link.equals(Peer.HTTP)) {
            return partitions;
        }
        Fault cut = step.fault(new Cut(link)).held(Hold.of(steps.hours()));
        return Stream.concat(
                partitions,
                Stream.of(step.candidate(SCENARIO, ", from " + link + " for hours", cut)
                        .thatMayPark()));
    }

    private Candidate partition(FlowStep step, String form, Partition partition) {
        return step.candidate(
                SCENARIO,
                ", from " + partition.link() + form,
                step.fault(partition).held(Hold.of(steps.shape().retryBudget())));
    }

    /** At once, a crash shows what was not durable. One that lasts also uses up the retries. */
    private Stream<Candidate> ofItsServer(FlowStep step) {
        Restart late = new Restart(steps.shape().retryBudget(), Restart.Eviction.AT_ONCE);
        return Stream.concat(ServerRole.at(step.kind()).stream(), steps.storesToRecord(step).stream())
                .map(Peer::of)
                .flatMap(server -> Stream.of(
                                step.candidate(
                                        SCENARIO, ", of " + server, step.fault(new Crash(server, Restart.AT_ONCE))),
                                step.candidate(
                                        SCENARIO,
                                        ", of " + server + " for a while",
                                        step.fault(new Crash(server, late))))
                        .map(form -> form.as("crash of " + server)));
    }

    private Stream<Candidate> ofItsService(FlowStep step) {
        Crash forHours = new Crash(Peer.SERVICE, new Restart(steps.hours(), Restart.Eviction.AT_RESTART));
        Crash unnoticed = new Crash(Peer.SERVICE, new Restart(TimeSpan.ZERO, Restart.Eviction.NEVER));
        return Stream.concat(
                Stream.of(step.candidate(SCENARIO, ", for hours", step.fault(forHours))
                        .thatMayPark()),
                Stream.of(step.candidate(SCENARIO, ", which the broker is slow to see", step.fault(unnoticed)))
                        .filter(any -> step.kind() == StepKind.DELIVER));
    }

    /** A toxic strikes all of a service's traffic alike, so one step is as good as another. */
    private Stream<Candidate> badLinks(FlowStep step) {
        Hold hold = Hold.of(steps.shape().timer("longestTimer"));
        Stream<Candidate> toxics = TOXICS.entrySet().stream()
                .flatMap(toxic -> Stream.of(Direction.DOWNSTREAM, Direction.UPSTREAM)
                        .map(direction -> step.candidate(
                                        SCENARIO,
                                        ", " + Labels.of(direction),
                                        step.fault(new Toxic(toxic.getKey(), Peer.ALL, direction, toxic.getValue()))
                                                .held(hold))
                                .as(Labels.of(toxic.getKey()))));
        return Stream.concat(toxics, crowdAtASlowDatabase(step).stream());
    }

    private Optional<Candidate> crowdAtASlowDatabase(FlowStep step) {
        if (step.kind() != StepKind.SERVE || !steps.shape().has(SystemShape.Feature.DATABASE)) {
            return Optional.empty();
        }
        Toxic slow = new Toxic(
                Toxic.Type.LATENCY,
                Peer.of(ServerRole.DATABASE),
                Direction.BOTH,
                requireNonNull(TOXICS.get(Toxic.Type.LATENCY)));
        Fault fromTheStart = step.fault(slow)
                .when(Fault.Moment.START)
                .held(Hold.of(steps.shape().retryBudget()));
        return Optional.of(step.candidate(SCENARIO, ", in a crowd", fromTheStart, RepeatOrder.allAtOnce())
                .among(new Bystanders(A_CROWD, Bystanders.BRIEFLY)));
    }
}
