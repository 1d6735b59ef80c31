package dev.chargeonce.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Standing;
import dev.chargeonce.system.FlowParts.FollowUp;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the cancels and refunds that a workload may send at a time of its own choice. A file says what is due only in
 * the flow where a request stands, so wherever that could depend on the rest of the flow, the flow is left whole.
 */
final class FlowSplitter {
    private static final Set<String> UUIDS = Set.of("uuid", "uuid2", "uuid3", "uuid4");
    private static final Instruction PAID = new Instruction.Await(Standing.PAID);

    private final List<Flow> flows;
    private final Books books;
    private final SharedSetUps setUps;
    private final Map<String, Integer> openings = new HashMap<>();

    FlowSplitter(SystemFile system, boolean canTellTwinsApart) {
        this.flows = system.flows().values().stream()
                .filter(flow -> !flow.name().endsWith(SystemShape.REVERSED))
                .toList();
        this.books = system.books();
        this.setUps = new SharedSetUps(canTellTwinsApart ? flows : List.of());
        flows.forEach(flow -> openings.put(flow.name(), openingOf(flow)));
    }

    Map<String, FlowParts> parts() {
        Map<String, FlowParts> parts = new LinkedHashMap<>();
        for (Flow flow : flows) {
            parts.put(
                    flow.name(),
                    new FlowParts(
                            flow,
                            opening(flow),
                            followUpFor(flow, Instruction.Request::cancels),
                            followUpFor(flow, request -> !request.cancels()),
                            setUps.shared(flow),
                            setUps.scarce(flow)));
        }
        return parts;
    }

    private int opening(Flow flow) {
        return requireNonNull(openings.get(flow.name()));
    }

    /** The flow's own, or else that of a flow that opens in the same way. */
    private Optional<FollowUp> followUpFor(Flow flow, Predicate<Instruction.Request> wanted) {
        return Stream.concat(Stream.of(flow), flows.stream())
                .filter(other -> likeness(other, opening(other)).equals(likeness(flow, opening(flow))))
                .flatMap(other -> followUpsOf(other, opening(other)))
                .filter(followUp -> wanted.test(followUp.request()))
                .findFirst();
    }

    private int openingOf(Flow flow) {
        List<Instruction> all = flow.requests();
        int first = IntStream.range(0, all.size())
                .filter(index -> givesBack(all.get(index)))
                .findFirst()
                .orElse(all.size());
        int opening = first < all.size() && first > 0 && all.get(first - 1).equals(PAID) ? first - 1 : first;
        boolean canBeCut = first < all.size()
                && all.indexOf(flow.order()) < opening
                && hasOnlyFreeFollowUps(flow, first)
                && endsByItself(flow, opening, first)
                // Such an effect may come of the follow-up.
                && books.effects().stream()
                        .noneMatch(effect -> effect.terms().flows().contains(flow.name()));
        return canBeCut ? opening : all.size();
    }

    private static boolean givesBack(Instruction instruction) {
        return instruction instanceof Instruction.Request request && request.refund() != null;
    }

    /** Nothing but cancels and refunds may follow, and none may depend on another. */
    private static boolean hasOnlyFreeFollowUps(Flow flow, int first) {
        List<Instruction> tail = flow.requests().subList(first, flow.requests().size());
        List<Instruction.Request> requests = Flow.requestsIn(tail).toList();
        Set<String> captured = Flow.capturesOf(tail);
        return tail.stream().allMatch(each -> givesBack(each) || each instanceof Instruction.Await)
                && requests.stream().allMatch(request -> Collections.disjoint(request.placeholders(), captured))
                && requests.stream()
                        .skip(1)
                        .allMatch(later -> (flow.races(later) && flow.races(requests.get(0)))
                                || statesItsAmount(flow, later)
                                || Instruction.RefundDue.IN_FULL.equals(later.refund()))
                // Only a flow that stays paid shows that its refunds leave the order paid.
                && (flow.expected() == Standing.PAID
                        || requests.stream().allMatch(Instruction.Request::cancels)
                        || (flow.expected() == Standing.UNDONE && requests.size() == 1));
    }

    private static boolean statesItsAmount(Flow flow, Instruction.Request request) {
        return !Collections.disjoint(request.placeholders(), flow.amounts().namesFor("refund"));
    }

    /** An order that only its cancel brings to an end would look stuck in a workload that sends none. */
    private boolean endsByItself(Flow flow, int opening, int first) {
        return flow.requests().subList(0, first).contains(PAID)
                || flows.stream()
                        .anyMatch(other ->
                                likeness(other, other.requests().size()).equals(likeness(flow, opening)));
    }

    private Stream<FollowUp> followUpsOf(Flow flow, int opening) {
        List<Instruction> all = flow.requests();
        return IntStream.range(opening, all.size())
                .filter(index -> givesBack(all.get(index)))
                .mapToObj(index -> {
                    var request = (Instruction.Request) all.get(index);
                    boolean cancels = request.cancels() || flow.expected() == Standing.UNDONE;
                    return new FollowUp(
                            flow.name(),
                            request.giving(requireNonNull(request.refund()), cancels),
                            all.subList(0, index).contains(PAID),
                            cancels ? Set.of() : ownKeys(flow, opening, request));
                });
    }

    /** There can be many refunds if each says its amount, and is told from the others by an id that nothing else uses. */
    private Set<String> ownKeys(Flow flow, int opening, Instruction.Request refund) {
        Set<String> taken = new HashSet<>(flow.values().keySet());
        taken.addAll(Flow.capturesOf(flow.setup()));
        taken.addAll(Flow.capturesOf(flow.requests()));
        taken.addAll(SharedSetUps.usedBy(flow.setup()));
        taken.addAll(SharedSetUps.usedBy(flow.requests().subList(0, opening)));
        Set<String> own = refund.placeholders().stream()
                .filter(name -> UUIDS.contains(name) && !taken.contains(name) && books.pickByNoneOf(Set.of(name)))
                .collect(toSet());
        boolean hasFixedKey = refund.headers().values().stream()
                .map(Placeholders::in)
                .anyMatch(names -> Collections.disjoint(names, own)
                        && names.stream()
                                .anyMatch(name ->
                                        name.equals("key") || name.equals("id") || Flow.KEY_SHAPES.contains(name)));
        return statesItsAmount(flow, refund) && !hasFixedKey ? own : Set.of();
    }

    /** Equal for flows that the system cannot tell apart until so many requests have been sent. */
    private List<Object> likeness(Flow flow, int requests) {
        return List.of(
                SharedSetUps.likeness(flow, Map.of()),
                flow.values(),
                SharedSetUps.asSent(flow.requests().subList(0, requests)),
                books.effects().stream()
                        .map(effect -> effect.terms().belongsTo(flow.name()))
                        .toList());
    }
}
