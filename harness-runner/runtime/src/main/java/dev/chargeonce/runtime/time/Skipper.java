package dev.chargeonce.runtime.time;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.runtime.node.NodeProcess;
import dev.chargeonce.runtime.probe.NodeProbe;
import dev.chargeonce.runtime.probe.ProbeConnection;
import dev.chargeonce.runtime.probe.Probes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves every clock of a stack to the next deadline, whenever nothing of it can run. */
public final class Skipper implements AutoCloseable {
    private static final long SHORTEST_REST_NANOS = 200_000;
    private static final long LONGEST_REST_NANOS = 3_000_000;

    /** It costs more to skip less than this than to wait for it. */
    private static final long LEAST_SKIP_NANOS = 1_000_000;

    /** The harness's timers wait for the system's work after a stride, so that it sees no half of it, but not for long. */
    private static final long LONGEST_HOLD_NANOS = Duration.ofMillis(20).toNanos();

    /** A timer that the probe cannot see is waited for. One that stays this long would be waited for all the time. */
    private static final long LONGEST_UNSEEN_NANOS = Duration.ofSeconds(3).toNanos();

    private static final long REPLY_LIMIT_SECONDS = 60;

    /** What a stack has besides the harness's own threads. {@code followers} has no entry for a node with a probe. */
    public record Parts(
            Supplier<List<NodeProcess>> processes,
            Probes probes,
            Map<String, ClockFollower> followers,
            Consumer<String> onRealTime,
            Consumer<RuntimeException> onFailure) {}

    private final SkippingClock clock;
    private final Parts parts;
    private final ThreadWatch threads = new ThreadWatch();

    private volatile boolean closed;
    private volatile @Nullable String whyRealTime;
    private @Nullable Long heldSinceNanos;
    private @Nullable Long unseenSinceNanos;

    public Skipper(SkippingClock clock, Parts parts) {
        this.clock = clock;
        this.parts = parts;
        Probes.startThread(this::run);
    }

    public synchronized void allow(boolean skipping) {
        if (skipping) {
            ThreadWatch.whyUnavailable().or(this::whyANodeNeedsRealTime).ifPresent(this::keepRealTime);
            clock.noteProgress();
        }
        clock.setSkipping(skipping && whyRealTime == null);
    }

    private synchronized void keepRealTime(String why) {
        if (whyRealTime == null) {
            whyRealTime = why;
            clock.setSkipping(false);
            parts.onRealTime.accept(why);
        }
    }

    private Optional<String> whyANodeNeedsRealTime() {
        for (NodeProcess node : parts.processes.get()) {
            NodeProbe probe = parts.probes.of(node.name());
            if (!parts.followers.containsKey(node.name()) && !probe.hasConnected()) {
                return Optional.of(node.name() + (probe.isWanted() ? " is not a JVM" : " runs without the probe"));
            }
            if (node.id().isEmpty()) {
                return Optional.of("the harness cannot see the threads of " + node.name());
            }
        }
        return parts.followers.values().stream()
                .flatMap(follower -> follower.whyRealTime().stream())
                .findFirst();
    }

    private void run() {
        long restNanos = SHORTEST_REST_NANOS;
        try (threads) {
            while (!closed && whyRealTime == null) {
                if (clock.skipsTime() && tryToSkip()) {
                    restNanos = SHORTEST_REST_NANOS;
                } else {
                    restNanos = Math.min(LONGEST_REST_NANOS, restNanos + restNanos / 2);
                }
                if (heldSinceNanos != null && System.nanoTime() - heldSinceNanos > LONGEST_HOLD_NANOS) {
                    releaseTimers();
                }
                LockSupport.parkNanos(restNanos);
            }
        } catch (RuntimeException e) {
            if (!closed) {
                parts.onFailure.accept(e);
            }
        } finally {
            releaseTimers();
        }
    }

    private void releaseTimers() {
        if (heldSinceNanos != null) {
            heldSinceNanos = null;
            clock.release();
        }
    }

    private boolean tryToSkip() {
        if (!clock.allThreadsWait()) {
            return false;
        }
        List<NodeProcess> nodes = parts.processes.get();
        threads.watch(nodes.stream()
                .filter(node -> !node.isPaused())
                .flatMap(node -> node.id().stream().boxed())
                .collect(toSet()));
        if (!threads.allSleep()) {
            return false;
        }
        if (heldSinceNanos != null && clock.anyIsDue()) {
            releaseTimers();
            return true;
        }
        clock.hold();
        heldSinceNanos = System.nanoTime();
        Map<ProbeConnection, NodeProcess> jvms = new LinkedHashMap<>();
        nodes.forEach(node -> parts.probes.of(node.name()).connections().forEach(jvm -> jvms.put(jvm, node)));
        boolean moved = false;
        try {
            moved = lookAndMove(nodes, jvms);
            return moved;
        } finally {
            // The next look must find what this sets off, so the probes must have done it.
            tellAll(jvms, "go");
            if (!moved) {
                releaseTimers();
            }
        }
    }

    private boolean lookAndMove(List<NodeProcess> nodes, Map<ProbeConnection, NodeProcess> jvms) {
        SkippingClock.Quiet quiet = clock.quiet();
        long askedNanos = System.nanoTime();
        Optional<Map<NodeProcess, List<String>>> answers = askAll(jvms, "look", quiet.nanos(), quiet.strideNanos());
        if (answers.isEmpty() || !threads.noneHasRun() || !clock.allThreadsWait() || !clock.skipsTime()) {
            return false;
        }
        if (!seesEveryTimer(nodes, answers.get())) {
            return false;
        }
        long room = clock.roomNanos(quiet);
        for (List<String> ofNode : answers.get().values()) {
            for (String answer : ofNode) {
                room = Math.min(room, Long.parseLong(answer.substring(0, answer.indexOf(' '))));
            }
        }
        if (room < LEAST_SKIP_NANOS) {
            return false;
        }
        for (ClockFollower follower : parts.followers.values()) {
            room = Math.min(room, follower.room().toNanos());
        }
        // Real time has gone on meanwhile, and must not carry the clock past the deadline.
        room -= System.nanoTime() - askedNanos;
        whyANodeNeedsRealTime().ifPresent(this::keepRealTime);
        if (room <= 0 || whyRealTime != null) {
            return false;
        }
        move(clock.skipped().plusNanos(room), jvms);
        return true;
    }

    /** Every clock is moved before anything is woken, so that no message reaches one that is behind. */
    private void move(Duration skipped, Map<ProbeConnection, NodeProcess> jvms) {
        clock.moveTo(skipped);
        tellAll(jvms, "move", skipped.toNanos());
        parts.followers.values().forEach(follower -> follower.moveTo(skipped));
        heldSinceNanos = System.nanoTime();
    }

    private boolean seesEveryTimer(List<NodeProcess> nodes, Map<NodeProcess, List<String>> answers) {
        Optional<String> unseen = answers.entrySet().stream()
                .flatMap(ofNode -> ofNode.getValue().stream()
                        .map(answer -> answer.substring(answer.indexOf(' ') + 1))
                        .filter(place -> !place.isEmpty())
                        .map(place -> ofNode.getKey().name() + " has a timer that the probe cannot see: " + place))
                .findFirst()
                .or(() -> threads.takeChange() || unseenSinceNanos != null ? otherProgram(nodes) : Optional.empty());
        if (unseen.isEmpty()) {
            unseenSinceNanos = null;
        } else if (unseenSinceNanos == null) {
            unseenSinceNanos = System.nanoTime();
        } else if (System.nanoTime() - unseenSinceNanos > LONGEST_UNSEEN_NANOS) {
            keepRealTime(unseen.get());
        }
        return unseen.isEmpty();
    }

    private Optional<String> otherProgram(List<NodeProcess> nodes) {
        return nodes.stream()
                .filter(node -> !parts.followers.containsKey(node.name()))
                .flatMap(node -> node.id().stream()
                        .boxed()
                        .flatMap(id -> threads.processWithoutProbe(id).stream())
                        .map(program -> node.name() + " runs '" + program + "', which has no probe"))
                .findFirst();
    }

    /** Returns once all have done it, but for those that are paused, which do it as they wake. */
    private void tellAll(Map<ProbeConnection, NodeProcess> jvms, String request, Object... arguments) {
        jvms.forEach((jvm, node) -> {
            if (node.isPaused()) {
                jvm.tell(request, arguments);
            }
        });
        var unused = askAll(jvms, request, arguments);
    }

    /** Asks those that are not paused, and gives nothing if one of them has died or stopped. */
    private Optional<Map<NodeProcess, List<String>>> askAll(
            Map<ProbeConnection, NodeProcess> jvms, String request, Object... arguments) {
        Map<CompletableFuture<String>, NodeProcess> replies = new LinkedHashMap<>();
        jvms.forEach((jvm, node) -> {
            if (!node.isPaused()) {
                replies.put(jvm.ask(request, arguments), node);
            }
        });
        Map<NodeProcess, List<String>> answers = new HashMap<>();
        for (Map.Entry<CompletableFuture<String>, NodeProcess> reply : replies.entrySet()) {
            await(reply.getKey(), reply.getValue())
                    .ifPresent(answer -> answers.computeIfAbsent(reply.getValue(), any -> new ArrayList<>())
                            .add(answer));
        }
        return Optional.of(answers)
                .filter(any -> answers.values().stream().mapToInt(List::size).sum() == replies.size());
    }

    /** A node can be paused just as it is asked, and the timer that would end its pause is held meanwhile. */
    private Optional<String> await(CompletableFuture<String> reply, NodeProcess node) {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(REPLY_LIMIT_SECONDS);
        while (System.nanoTime() - deadlineNanos < 0) {
            try {
                return Optional.of(reply.get(LONGEST_HOLD_NANOS, TimeUnit.NANOSECONDS));
            } catch (TimeoutException slow) {
                if (closed || !parts.processes.get().contains(node)) {
                    return Optional.empty();
                }
            } catch (ExecutionException | InterruptedException gone) {
                return Optional.empty();
            }
        }
        throw new RunFailure("the probe in " + node.name() + " has stopped answering");
    }

    @Override
    public void close() {
        closed = true;
        clock.setSkipping(false);
    }
}
