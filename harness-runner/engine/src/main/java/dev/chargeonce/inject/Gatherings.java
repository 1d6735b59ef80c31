package dev.chargeonce.inject;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.Instance;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.wire.Fate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The kills and pauses of one round. Restarts are nearly all of a run's cost, so one blow serves all the keys that are
 * held at that instance. A shared round strikes a service once, as a second restart could hide what the first had broken,
 * and once more for the faults that are meant to come afterwards.
 */
final class Gatherings {
    private final Deployment deployment;
    private final boolean sharedRound;
    private final Predicate<String> moreKeysComingTo;
    private final Map<String, Gathering> latest = new HashMap<>();
    private final Map<String, Integer> blows = new ConcurrentHashMap<>();

    Gatherings(Deployment deployment, boolean sharedRound, Predicate<String> moreKeysComingTo) {
        this.deployment = deployment;
        this.sharedRound = sharedRound;
        this.moreKeysComingTo = moreKeysComingTo;
    }

    boolean isSpentOn(String service, Fault fault) {
        return sharedRound && blows.getOrDefault(service, 0) >= (fault.moment() == Fault.Moment.AFTERWARDS ? 2 : 1);
    }

    /** Completes with the fate of the member's step. The first to come says how the blow is to land. */
    synchronized CompletableFuture<Fate> join(Gathering.Member member, Consumer<Gathering> land) {
        Instance victim = deployment.fleet().named(member.step().instance());
        String service = victim.service().name();
        Gathering earlier = latest.get(victim.name());
        if (earlier != null && !earlier.isReleased()) {
            return earlier.add(member);
        }
        if (isSpentOn(service, member.armed().fault())) {
            return completedFuture(Fate.PASS);
        }
        Gathering gathering = new Gathering(
                deployment,
                victim,
                () -> sharedRound && moreKeysComingTo.test(service),
                () -> blows.merge(service, 1, Integer::sum));
        CompletableFuture<Fate> fate = gathering.add(member);
        latest.put(victim.name(), gathering);
        var unused = member.armed().inBackground(() -> {
            deployment.background().await(earlier == null ? List.of() : List.of(earlier.recovered()));
            land.accept(gathering);
            gathering.recovered().complete(null);
        });
        return fate;
    }
}
