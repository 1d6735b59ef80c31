package dev.chargeonce.stack.local;

import dev.chargeonce.stack.StackException;
import dev.chargeonce.stack.node.Incarnation;
import dev.chargeonce.stack.node.Ports;
import dev.chargeonce.stack.node.Waiting;
import dev.chargeonce.stack.process.Children;
import dev.chargeonce.stack.process.Command;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** One life of a node as a tree of processes. */
class LocalProcess implements Incarnation {
    private static final Duration EXIT_LIMIT = Duration.ofSeconds(30);

    private final Children children;
    private final InetSocketAddress address;
    private final Children.Child child;
    private final CompletableFuture<Integer> exit;

    LocalProcess(Children children, Command command, InetSocketAddress address, Path log) throws IOException {
        Ports.requireFree(address);
        this.children = children;
        this.address = address;
        this.child = children.start(command, log);
        this.exit = child.process().onExit().thenApply(Process::exitValue);
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return exit;
    }

    @Override
    public void becameReady() {
        try {
            children.adoptDescendants(child);
        } catch (IOException e) {
            throw new StackException("The stack's watchdog has ended", e);
        }
    }

    @Override
    public void kill() throws IOException {
        child.tree().kill();
        Waiting.result("Killing process " + child.process().pid(), EXIT_LIMIT, exit);
    }

    @Override
    public void pause() throws IOException {
        child.tree().freeze();
    }

    @Override
    public void resume() throws IOException {
        child.tree().thaw();
    }
}
