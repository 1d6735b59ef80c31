package dev.chargeonce.engine.inject;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.api.step.Fate;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.steps.LiveStep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * The faults of a shared round that reach every key. The keys are held at their steps until the others have come, and then
 * each distinct fault strikes once, for all that wait for it.
 */
final class SharedOutages {
    private record Member(ArmedFault armed, LiveStep step, StackFault fault, Target target) {
        List<Object> strike() {
            return List.of(armed.fault().action(), armed.fault().hold(), fault.victim(target));
        }
    }

    private final RunningStack stack;
    private final BooleanSupplier moreKeysComing;
    private final List<Member> members = new ArrayList<>();
    private final CompletableFuture<Fate> inForce = new CompletableFuture<>();
    private boolean hasStruck;

    SharedOutages(RunningStack stack, BooleanSupplier moreKeysComing) {
        this.stack = stack;
        this.moreKeysComing = moreKeysComing;
    }

    /** Completes once the faults are in force. A key that comes too late, or to another instance, gets another round. */
    synchronized CompletableFuture<Fate> join(ArmedFault armed, LiveStep step, StackFault fault) {
        boolean atAnotherInstance = members.stream()
                .map(Member::step)
                .anyMatch(other -> other.name().service().equals(step.name().service())
                        && !other.instance().equals(step.instance()));
        if (hasStruck || atAnotherInstance) {
            return completedFuture(Fate.PASS);
        }
        members.add(new Member(armed, step, fault, armed.targetOf(step)));
        if (members.size() == 1) {
            var unused = armed.inBackground(this::strike);
        }
        return inForce;
    }

    private void strike() {
        stack.background()
                .until(
                        HeldSteps.POLL,
                        Duration.ofMillis(HeldSteps.LONGEST_WAIT_MS),
                        () -> !moreKeysComing.getAsBoolean() || HeldSteps.isQuiet(stack));
        stack.background()
                .await(
                        close().stream()
                                .collect(groupingBy(Member::strike, LinkedHashMap::new, toList()))
                                .values()
                                .stream()
                                .map(SharedOutages::begin)
                                .toList());
        inForce.complete(Fate.PASS);
    }

    private synchronized List<Member> close() {
        hasStruck = true;
        return List.copyOf(members);
    }

    private static CompletableFuture<?> begin(List<Member> waiting) {
        Member first = waiting.get(0);
        return first.fault.begin(
                first.armed,
                first.target,
                description -> waiting.forEach(member -> member.armed.fired(member.step, description)));
    }
}
