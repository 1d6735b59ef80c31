package dev.chargeonce.inject;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.Instance;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.wire.Fate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * The kills of one round. Restarts are nearly all of a run's cost, so one kill serves all the keys that are held at that
 * instance. A shared round kills a service once: a second restart could hide what the first had broken.
 */
final class Kills {
    private final Deployment deployment;
    private final boolean sharedRound;
    private final Predicate<String> moreKeysComingTo;
    private final Map<String, Gathering> gatherings = new HashMap<>();
    private final Set<String> killedServices = ConcurrentHashMap.newKeySet();

    Kills(Deployment deployment, boolean sharedRound, Predicate<String> moreKeysComingTo) {
        this.deployment = deployment;
        this.sharedRound = sharedRound;
        this.moreKeysComingTo = moreKeysComingTo;
    }

    boolean isSpentOn(String service) {
        return sharedRound && killedServices.contains(service);
    }

    /** Completes, with a cut, once the process is gone. */
    synchronized CompletableFuture<Fate> join(Gathering.Member member) {
        Instance victim = deployment.instance(member.step().instance());
        String service = victim.service().name();
        Gathering earlier = gatherings.get(victim.name());
        if (earlier != null && !earlier.gone().isDone()) {
            earlier.add(member);
            return earlier.gone();
        }
        if (isSpentOn(service)) {
            return completedFuture(Fate.PASS);
        }
        Gathering gathering = new Gathering(deployment, victim, () -> sharedRound && moreKeysComingTo.test(service));
        gathering.add(member);
        gatherings.put(victim.name(), gathering);
        var unused = member.armed().inBackground(() -> {
            deployment.background().await(earlier == null ? List.of() : List.of(earlier.restarted()));
            gathering.killWhenDue(() -> killedServices.add(service));
            Crash.bringBack(
                    deployment, victim, (Fault.Outage) member.armed().fault().details());
            gathering.restarted().complete(null);
        });
        return gathering.gone();
    }
}
