package dev.chargeonce.runtime.node;

import dev.chargeonce.api.stack.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The life cycle of a node in any runtime. */
final class SupervisedNode implements Node {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final String name;
    private final Path log;
    private final Launcher launcher;
    private final Probe probe;
    private final Supervisor supervisor;
    private volatile @Nullable Life life;

    private static final class Life {
        final Incarnation incarnation;
        volatile String notReadyBecause = "";
        boolean ready;
        volatile boolean paused;
        volatile boolean killed;

        Life(Incarnation incarnation) {
            this.incarnation = incarnation;
        }

        boolean ended() {
            return incarnation.exit().isDone();
        }
    }

    private interface Action {
        void run() throws IOException;
    }

    SupervisedNode(String name, Path log, Launcher launcher, Probe probe, Supervisor supervisor) {
        this.name = name;
        this.log = log;
        this.launcher = launcher;
        this.probe = probe;
        this.supervisor = supervisor;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void start() {
        Life starting = launch();
        // No lock is held while waiting, so that a node can be killed as it starts.
        // A probe of a container that has just died hangs for seconds, so the exit is watched apart from it.
        CompletableFuture<Boolean> probing = CompletableFuture.supplyAsync(
                () -> Waiting.until(START_LIMIT, () -> starting.ended() || answers(starting)), Waiting::inBackground);
        CompletableFuture<Object> first = CompletableFuture.anyOf(probing, starting.incarnation.exit());
        boolean inTime = !Waiting.result("Starting " + name, START_LIMIT.plusMinutes(1), first)
                .equals(false);
        if (inTime && !starting.ended()) {
            watch(starting);
            return;
        }
        if (inTime && !starting.killed && (launcher.giveUpProbe() || starting.incarnation.dropArchiveIfCrashed())) {
            start();
            return;
        }
        String cause = inTime
                ? "exited with status " + starting.incarnation.exit().join() + " before it was ready"
                : "was not ready within " + START_LIMIT.toSeconds() + " s (" + starting.notReadyBecause + ")";
        end(starting);
        throw new StackException(name + " " + cause + Logs.ending(log));
    }

    private synchronized Life launch() {
        supervisor.requireOpen();
        Life previous = life;
        if (previous != null && !previous.ended()) {
            return previous;
        }
        // A process that exited by itself may have left children.
        kill();
        try {
            probe.beforeLaunch(log);
            Life next = new Life(launcher.launch(log));
            life = next;
            return next;
        } catch (IOException | UncheckedIOException e) {
            throw new StackException("Could not start " + name + ": " + e, e);
        }
    }

    private boolean answers(Life starting) {
        try {
            probe.check(starting.incarnation.address());
            return true;
        } catch (IOException e) {
            starting.notReadyBecause = e.toString();
            return false;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener runs on a thread that reports its own failure.
    private synchronized void watch(Life started) {
        if (!started.ready) {
            started.ready = true;
            started.incarnation.becameReady();
            started.incarnation.exit().thenRun(() -> Waiting.inBackground(() -> reportIfUnasked(started)));
        }
    }

    private void reportIfUnasked(Life ended) {
        synchronized (this) {
            if (ended.killed) {
                return;
            }
        }
        supervisor.exitedUnasked(this);
    }

    @Override
    public void kill() {
        Life current = life;
        if (current != null) {
            end(current);
        }
    }

    private synchronized void end(Life current) {
        if (!current.killed) {
            attempt("kill", current.incarnation::kill);
            current.killed = true;
        }
    }

    @Override
    public synchronized void pause() {
        Life current = life;
        if (current == null || current.ended()) {
            throw new StackException("Could not pause " + name + ": it is not running");
        }
        if (!current.paused) {
            attempt("pause", current.incarnation::pause);
            current.paused = true;
        }
    }

    @Override
    public synchronized void resume() {
        Life current = life;
        if (current != null && current.paused && !current.ended()) {
            attempt("resume", current.incarnation::resume);
            current.paused = false;
        }
    }

    Optional<NodeProcess> process() {
        return Optional.ofNullable(life)
                .filter(current -> !current.ended())
                .map(current -> new NodeProcess(name, current.incarnation.processId(), current.paused));
    }

    @Override
    public OptionalLong residentBytes() {
        Life current = life;
        return current == null || current.ended() ? OptionalLong.empty() : current.incarnation.residentBytes();
    }

    @Override
    public Set<InetSocketAddress> peers() {
        Life current = life;
        return current == null || current.ended() ? Set.of() : current.incarnation.peers();
    }

    @Override
    public boolean dropArchiveIfCrashed() {
        Life current = life;
        return current != null && current.ended() && current.incarnation.dropArchiveIfCrashed();
    }

    @Override
    public boolean running() {
        Life current = life;
        return current != null && !current.ended();
    }

    @Override
    public InetSocketAddress address() {
        Life current = life;
        if (current == null) {
            throw new StackException(name + " has no address until it is started");
        }
        return current.incarnation.address();
    }

    private void attempt(String verb, Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw new StackException("Could not " + verb + " " + name + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
