package dev.chargeonce.runtime.namespace;

import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.process.Children;
import dev.chargeonce.runtime.process.Command;
import dev.chargeonce.runtime.process.Sockets;
import dev.chargeonce.runtime.stack.NetworkRules;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The namespace of one instance, which each of its lives joins. */
public final class ClosedNetwork {
    private final LocalHost host;
    private final HelperProcess.Opened namespace;
    private final boolean inUserNamespace;
    private final int servingPort;
    private final NetworkRules rules;

    /** Stands for the instance while it does not listen, as its entrance would accept a connection all the same. */
    private final InetSocketAddress refusing;

    private @Nullable Map<String, String> trust;

    ClosedNetwork(
            LocalHost host,
            HelperProcess.Opened namespace,
            boolean inUserNamespace,
            int servingPort,
            NetworkRules rules) {
        this.host = host;
        this.namespace = namespace;
        this.inUserNamespace = inUserNamespace;
        this.servingPort = servingPort;
        this.rules = rules;
        this.refusing = host.ports().reserve();
    }

    public interface Start {
        /** Runs what {@code wrap} makes of the final command. The address is free, and is not the program's own. */
        Incarnation run(Command command, UnaryOperator<Command> wrap, InetSocketAddress address) throws IOException;
    }

    public Incarnation launch(Command command, Start start) throws IOException {
        if (trust == null) {
            trust = TrustVariables.of(
                    rules.authority().get(), command, host.children().folder());
        }
        Map<String, String> environment = new HashMap<>(command.environment());
        environment.putAll(trust);
        return new Life(start.run(new Command(command.words(), command.folder(), environment), this::inside, refusing));
    }

    private Command inside(Command command) {
        Path spaces = namespace.thread().resolve("ns");
        List<String> words = new ArrayList<>(List.of(
                LocalHost.findProgram("nsenter").orElseThrow().toString(),
                "--preserve-credentials",
                "--net=" + spaces.resolve("net"),
                "--mount=" + spaces.resolve("mnt")));
        if (inUserNamespace) {
            words.add("--user=" + spaces.resolve("user"));
        }
        // Joining a mount namespace resets the working folder.
        words.addAll(List.of(
                "/bin/sh", "-c", "cd \"$0\" && exec \"$@\"", command.folder().toString()));
        words.addAll(Children.withVariablesThatShellsDrop(command));
        return new Command(words, command.folder(), command.environment());
    }

    private final class Life implements Incarnation {
        private final Incarnation process;
        private volatile boolean hasListened;
        private volatile boolean dying;

        Life(Incarnation process) {
            this.process = process;
        }

        @Override
        public InetSocketAddress address() {
            if (dying || exit().isDone()) {
                return refusing;
            }
            // The kernel's table is slow to read, so it is not read for every connection.
            if (!hasListened && Sockets.listeningPorts(namespace.thread()).contains(servingPort)) {
                hasListened = true;
            }
            return hasListened ? namespace.entrance() : refusing;
        }

        @Override
        public CompletableFuture<Integer> exit() {
            return process.exit();
        }

        @Override
        public void becameReady() {
            process.becameReady();
        }

        @Override
        public boolean dropArchiveIfCrashed() {
            return process.dropArchiveIfCrashed();
        }

        @Override
        public OptionalLong processId() {
            return process.processId();
        }

        @Override
        public OptionalLong residentBytes() {
            return process.residentBytes();
        }

        @Override
        public void kill() throws IOException {
            dying = true;
            process.kill();
        }

        @Override
        public void pause() throws IOException {
            process.pause();
        }

        @Override
        public void resume() throws IOException {
            process.resume();
        }
    }
}
