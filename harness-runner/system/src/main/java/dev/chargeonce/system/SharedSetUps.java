package dev.chargeonce.system;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the flows whose orders can use one product, customer or stock. Each group goes by the name of its first flow. */
final class SharedSetUps {
    private final List<Flow> flows;

    SharedSetUps(List<Flow> flows) {
        this.flows = flows.stream().filter(SharedSetUps::leavesItsSetUpAlone).toList();
    }

    Optional<String> shared(Flow flow) {
        return groupOf(flow, flows, each -> likeness(each, Map.of()));
    }

    Optional<String> scarce(Flow flow) {
        return groupOf(
                flow,
                flows.stream().filter(each -> !each.scarce().isEmpty()).toList(),
                each -> likeness(each, each.scarce()));
    }

    private static Optional<String> groupOf(Flow flow, List<Flow> among, Function<Flow, Object> likeness) {
        return among.stream()
                .filter(other -> among.contains(flow) && likeness.apply(other).equals(likeness.apply(flow)))
                .findFirst()
                .map(Flow::name);
    }

    /** A later request that names the product, and nothing of the order, may change what the next order must pay. */
    private static boolean leavesItsSetUpAlone(Flow flow) {
        Set<String> shared = new HashSet<>(flow.sharedByTwins());
        shared.add("ref");
        Set<String> own = new HashSet<>(Flow.capturesOf(flow.requests()));
        own.add("key");
        own.addAll(Flow.KEY_SHAPES);
        return flow.requests().stream()
                .map(instruction -> usedBy(List.of(instruction)))
                .allMatch(used -> Collections.disjoint(used, shared) || !Collections.disjoint(used, own));
    }

    /** Equal for flows whose set-ups make the same things, at the same price. */
    static List<Object> likeness(Flow flow, Map<String, Object> instead) {
        Map<String, Object> values = new HashMap<>(flow.values());
        values.putAll(instead);
        values.keySet().retainAll(usedBy(flow.setup()));
        Flow.Price price = flow.price();
        return List.of(
                asSent(flow.setup()),
                values,
                flow.amounts(),
                price == null ? "" : Arrays.asList(price.template(), price.unit()));
    }

    static Set<String> usedBy(List<Instruction> instructions) {
        return instructions.stream()
                .flatMap(each -> each instanceof Instruction.Update update
                        ? update.query().parameters().stream()
                        : each.placeholders().stream())
                .collect(toSet());
    }

    /** Without the lines at which they stand in the file. */
    static List<Object> asSent(List<Instruction> instructions) {
        return instructions.stream().map(SharedSetUps::asSent).toList();
    }

    private static Object asSent(Instruction instruction) {
        if (instruction instanceof Instruction.Request request) {
            return Arrays.asList(
                    request.method(),
                    request.address(),
                    request.headers(),
                    request.body(),
                    request.recordKey(),
                    request.refund(),
                    request.captures().entrySet().stream()
                            .flatMap(capture -> Stream.of(
                                    capture.getKey(), capture.getValue().getPath()))
                            .toList());
        }
        if (instruction instanceof Instruction.Visit visit) {
            return Arrays.asList(
                    asSent(visit.request()), visit.leaves(), visit.after(), visit.expiresAfter(), visit.returnsTo());
        }
        return instruction instanceof Instruction.Update update
                ? List.of(update.query().database(), update.query().text())
                : instruction;
    }
}
