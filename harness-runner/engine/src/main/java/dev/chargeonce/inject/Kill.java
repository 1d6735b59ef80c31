package dev.chargeonce.inject;

import dev.chargeonce.fault.Fault;
import dev.chargeonce.steps.LiveStep;
import dev.chargeonce.wire.Fate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Holds a request or its reply, and has the process killed before the message is dropped. */
final class Kill extends ProcessStrike {
    Kill(ArmedFault armed, Side side) {
        super(armed, side);
    }

    @Override
    CompletableFuture<Optional<String>> ready(LiveStep step) {
        return armed.hold().begin(step);
    }

    @Override
    void land(Gathering gathering) {
        List<Gathering.Member> struck = gathering.awaitDue();
        gathering.handOverDeliveries();
        armed.deployment().kill(gathering.victim().node());
        struck.forEach(member -> member.armed().fired(member.step(), "KILLED " + moment(member)));
        gathering.release(Fate.CUT);
        Crash.bringBack(armed.deployment(), gathering.victim(), (Fault.Outage)
                armed.fault().details());
    }

    private static String moment(Gathering.Member member) {
        if (member.isHandedOver()) {
            return "just after the delivery";
        }
        return member.side() == Side.REQUEST ? "before the request arrived" : "before the reply";
    }
}
