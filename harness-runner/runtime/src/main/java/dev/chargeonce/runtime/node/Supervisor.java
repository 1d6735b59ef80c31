package dev.chargeonce.runtime.node;

import dev.chargeonce.api.stack.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Holds the nodes of one stack, and tells an exit that nobody asked for from one that is part of closing. */
public final class Supervisor {
    /** Names become file names and host names. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.#@ -]{0,99}");

    /** Ctrl-C reaches the children too, and one may exit before this JVM has begun to shut down. */
    private static final Duration SHUTDOWN_NOTICE = Duration.ofMillis(300);

    /** A node that is still being prepared cannot be killed yet. The clean-up ends it all the same. */
    private static final Duration KILL_LIMIT = Duration.ofSeconds(5);

    private final StackSettings settings;
    private final Map<String, SupervisedNode> nodes = new ConcurrentHashMap<>();
    private final Thread shutdownHook;
    private volatile boolean closing;

    /** The clean-up removes all that the stack has made, should the JVM shut down while it is open */
    public Supervisor(StackSettings settings, Runnable cleanUp) {
        this.settings = settings;
        this.shutdownHook = new Thread(
                () -> {
                    closing = true;
                    cleanUp.run();
                },
                "stack-shutdown");
        Runtime.getRuntime().addShutdownHook(shutdownHook);
    }

    public Node add(String name, Probe probe, Launcher launcher) {
        requireOpen();
        if (!NAME.matcher(name).matches()) {
            throw new StackException("\"" + name + "\" cannot name a node: use letters, digits, '.', '_' and '-'");
        }
        try {
            Files.createDirectories(settings.logFolder());
        } catch (IOException e) {
            throw new StackException("Could not make the log folder: " + e, e);
        }
        SupervisedNode node =
                new SupervisedNode(name, settings.logFolder().resolve(name + ".log"), launcher, probe, this);
        if (nodes.putIfAbsent(name, node) != null) {
            throw new StackException("The stack already has a node named " + name);
        }
        return node;
    }

    public List<NodeProcess> processes() {
        return nodes.values().stream().flatMap(node -> node.process().stream()).toList();
    }

    /** Kills every node and lets the stack finish its work, unless the JVM is shutting down and in a hurry. */
    public void close(Runnable finish, Runnable cleanUp) {
        boolean first = !closing;
        closing = true;
        // An interrupted caller still gets a whole clean-up.
        boolean interrupted = Thread.interrupted();
        try {
            if (first && !interrupted) {
                killAll();
                finish.run();
            }
        } finally {
            cleanUp.run();
            removeShutdownHook();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void killAll() {
        nodes.values().stream()
                .map(node -> CompletableFuture.runAsync(node::kill, Waiting::inBackground))
                .toList()
                .forEach(kill -> Waiting.until(KILL_LIMIT, kill::isDone));
    }

    private void removeShutdownHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and finds nothing left to do.
        }
    }

    void requireOpen() {
        if (closing) {
            throw new StackException("The stack is closed");
        }
    }

    void exitedUnasked(Node node) {
        if (!Waiting.until(SHUTDOWN_NOTICE, () -> closing)) {
            settings.exitedUnasked().accept(node);
        }
    }
}
