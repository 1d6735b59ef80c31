package dev.chargeonce.engine.soak;

import dev.chargeonce.engine.inject.ArmedFaults;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.Event.FaultEnded;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Key;
import dev.chargeonce.plan.Case;
import dev.chargeonce.runfolder.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Records when each fault of a soak was over and what it struck, or that it never fired. */
final class FaultEnds {
    private record Awaited(String caseName, Fault fault, Key key, int index, ArmedFaults armed) {}

    private final Recorder recorder;
    private final List<Awaited> awaited = new ArrayList<>();

    FaultEnds(Recorder recorder) {
        this.recorder = recorder;
    }

    /** Whether it holds up other keys than its own. */
    static boolean isOutage(Fault fault) {
        return fault.kind().reach().compareTo(Reach.MESSAGE) > 0 || fault.takesTime();
    }

    /** Takes a case that has been healed. */
    void add(Case planned, Key key, ArmedFaults armed) {
        for (int index = 0; index < planned.faults().size(); index++) {
            Awaited fault = new Awaited(planned.name(), planned.faults().get(index), key, index, armed);
            if (!recordIfFired(fault)) {
                awaited.add(fault);
            }
        }
    }

    /** A fault that waits for a reply may fire after the next case has begun, so only at rest is it known that it never did. */
    void recordTheRest() {
        awaited.removeIf(this::recordIfFired);
        awaited.stream()
                .map(Awaited::caseName)
                .distinct()
                .forEach(name -> recorder.record(now -> new LeftOut(now, name, LeftOut.Reason.NEVER_FIRED, 1, null)));
        awaited.clear();
    }

    private boolean recordIfFired(Awaited each) {
        Optional<Long> end = each.armed.endOf(each.key, each.index);
        end.ifPresent(endMs -> recorder.record(
                now -> new FaultEnded(endMs, each.key, each.index, isOutage(each.fault), targetOf(each.fault))));
        return end.isPresent();
    }

    /** Reads as "payment", the name of a server, or "payment's link to gateway". */
    private static String targetOf(Fault fault) {
        String service =
                Optional.ofNullable(fault.at()).map(StepPattern::service).orElse("client");
        Map<String, Object> options = fault.action().options();
        Object link = options.get("link");
        if (link != null) {
            return service + (link.equals(Peer.ALL.name()) ? "'s links" : "'s link to " + link);
        }
        String node = String.valueOf(options.getOrDefault("node", Peer.SERVICE));
        return node.equals(Peer.SERVICE.name()) ? service : node;
    }
}
