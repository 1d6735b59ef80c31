package dev.chargeonce.runtime.host;

import dev.chargeonce.runtime.cache.Cache;
import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.probe.ProbeJars;
import dev.chargeonce.runtime.probe.Probes;
import dev.chargeonce.runtime.process.Children;
import dev.chargeonce.runtime.process.Command;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the local runtime lends to a server's launcher. */
public record LocalHost(Ports ports, Children children, Cache cache, LocalJvm jvm, Probes probes) {
    /** The options that put a node's probe into its JVM. */
    public List<String> probeOptions(String node, boolean isPatched) throws IOException {
        return probes.of(node).jvmOptions(ProbeJars.folderIn(cache).toString(), isPatched);
    }

    /** A folder of this server's own, not yet made, which is deleted with the stack. */
    public Path folderOf(String server) {
        return children.folder().resolve(server);
    }

    /** Starts one life of a server that will listen at this address. */
    public Incarnation launch(Command command, InetSocketAddress address, Path log) throws IOException {
        return new LocalProcess(children, command, address, log);
    }

    /** The first of these programs that is on the PATH, or in a folder for daemons that only root has there. */
    public static Optional<Path> findProgram(String... names) {
        String path = System.getenv().getOrDefault("PATH", "") + ":/usr/local/sbin:/usr/sbin";
        return Stream.of(names)
                .flatMap(name -> Stream.of(path.split(":", -1))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> Path.of(folder, name)))
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .findFirst();
    }
}
