package dev.chargeonce.engine.inject;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.fault.Fault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The kills and pauses of one round. Restarts are nearly all of a run's cost, so one kill serves all the keys that are
 * held at that instance. A shared round strikes a service once, as a second restart could hide what the first had broken,
 * and once more for the faults that are meant to come afterwards.
 */
final class ProcessFaults {
    private final RunningStack stack;
    private final boolean sharedRound;
    private final boolean sparesARival;
    private final Predicate<String> moreKeysComingTo;
    private final Map<String, HeldSteps> latest = new HashMap<>();
    private final Map<String, Integer> strikes = new ConcurrentHashMap<>();

    /** @param sparesARival whether the round is about what a second instance does while the first is struck */
    ProcessFaults(RunningStack stack, boolean sharedRound, boolean sparesARival, Predicate<String> moreKeysComingTo) {
        this.sparesARival = sparesARival;
        this.stack = stack;
        this.sharedRound = sharedRound;
        this.moreKeysComingTo = moreKeysComingTo;
    }

    boolean isSpentOn(String service, Fault fault) {
        return sharedRound && strikes.getOrDefault(service, 0) >= (fault.moment() == Fault.Moment.AFTERWARDS ? 2 : 1);
    }

    /** Completes with the fate of the member's step. The first to come says how the process is struck. */
    synchronized CompletableFuture<Fate> join(HeldSteps.Member member, Consumer<HeldSteps> land) {
        Instance victim = stack.fleet().named(member.step().instance());
        String service = victim.service();
        HeldSteps earlier = latest.get(victim.name());
        if (earlier != null && !earlier.isReleased()) {
            return earlier.add(member);
        }
        boolean isTheRival = sharedRound && sparesARival && earlier == null && !latest.isEmpty();
        if (isTheRival || isSpentOn(service, member.armed().fault())) {
            return completedFuture(Fate.PASS);
        }
        HeldSteps heldSteps = new HeldSteps(
                stack,
                victim,
                () -> sharedRound && moreKeysComingTo.test(service),
                () -> strikes.merge(service, 1, Integer::sum));
        CompletableFuture<Fate> fate = heldSteps.add(member);
        latest.put(victim.name(), heldSteps);
        var unused = member.armed().inBackground(() -> {
            stack.background().await(earlier == null ? List.of() : List.of(earlier.recovered()));
            land.accept(heldSteps);
            heldSteps.recovered().complete(null);
        });
        return fate;
    }
}
