package dev.chargeonce.runtime.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.runtime.process.Children;
import dev.chargeonce.runtime.process.Command;
import dev.chargeonce.runtime.process.Sockets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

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
    public OptionalLong processId() {
        return OptionalLong.of(child.process().pid());
    }

    @Override
    public OptionalLong residentBytes() {
        try (Stream<String> status =
                Files.lines(Path.of("/proc", String.valueOf(child.process().pid()), "status"), ISO_8859_1)) {
            return status.filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst();
        } catch (IOException | UncheckedIOException goneOrNotLinux) {
            return OptionalLong.empty();
        }
    }

    @Override
    public Set<InetSocketAddress> peers() {
        return Sockets.peersOf(child.tree(), address.getPort());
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
