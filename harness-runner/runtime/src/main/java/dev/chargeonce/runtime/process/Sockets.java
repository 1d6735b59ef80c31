package dev.chargeonce.runtime.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.runtime.node.StackException;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The TCP connections that some processes have made. */
public final class Sockets {
    private static final String LISTENING = "0A";
    private static final Pattern LSOF_NAME = Pattern.compile("n.*?:(\\d+)(?:->\\[?(.*?)]?:(\\d+))?");

    /** With no {@code peer} it listens. */
    private record Socket(int localPort, @Nullable InetSocketAddress peer) {}

    private Sockets() {}

    /** Leaves out connections that they accepted, and those among themselves. */
    public static Set<InetSocketAddress> peersOf(ProcessTree tree, int servingPort) {
        List<Long> ids = tree.members().stream().map(ProcessHandle::pid).toList();
        List<Socket> sockets;
        try {
            sockets = Files.exists(Path.of("/proc/net/tcp")) ? fromProc(ids) : fromLsof(ids);
        } catch (IOException e) {
            throw new StackException("Could not look at a service's connections: " + e, e);
        }
        Set<Integer> listening = sockets.stream()
                .filter(socket -> socket.peer == null)
                .map(Socket::localPort)
                .collect(toSet());
        return sockets.stream()
                // A service that is shutting down has stopped listening, but still holds what it accepted.
                .filter(socket -> socket.localPort != servingPort && !listening.contains(socket.localPort))
                .flatMap(socket -> Stream.ofNullable(socket.peer))
                .filter(peer -> !(peer.getAddress().isLoopbackAddress() && listening.contains(peer.getPort())))
                .collect(toSet());
    }

    private static List<Socket> fromProc(List<Long> ids) throws IOException {
        Set<String> held = ids.stream()
                .flatMap(id -> Stream.ofNullable(
                        Path.of("/proc", id.toString(), "fd").toFile().listFiles()))
                .flatMap(Stream::of)
                .flatMap(file -> targetOf(file.toPath()).stream())
                .collect(toSet());
        return tableOf(Path.of("/proc"), columns -> held.contains("socket:[" + columns[9] + "]"));
    }

    /** The TCP ports on which anything listens in the network of a process or thread, given its folder in /proc. */
    public static Set<Integer> listeningPorts(Path process) {
        try {
            return tableOf(process, columns -> columns[3].equals(LISTENING)).stream()
                    .map(Socket::localPort)
                    .collect(toSet());
        } catch (IOException hasEnded) {
            return Set.of();
        }
    }

    private static List<Socket> tableOf(Path process, Predicate<String[]> wanted) throws IOException {
        List<Socket> sockets = new ArrayList<>();
        for (Path table : Stream.of("net/tcp", "net/tcp6")
                .map(process::resolve)
                .filter(Files::exists)
                .toList()) {
            for (String line : Files.readAllLines(table, ISO_8859_1)) {
                String[] columns = line.strip().split(" +", -1);
                if (columns.length > 9 && wanted.test(columns)) {
                    sockets.add(new Socket(
                            address(columns[1]).getPort(), columns[3].equals(LISTENING) ? null : address(columns[2])));
                }
            }
        }
        return sockets;
    }

    private static Optional<String> targetOf(Path descriptor) {
        try {
            return Optional.of(Files.readSymbolicLink(descriptor).toString());
        } catch (IOException closedMeanwhile) {
            return Optional.empty();
        }
    }

    /** The kernel prints an address as words of 32 bits, each in the machine's own byte order. */
    private static InetSocketAddress address(String text) throws UnknownHostException {
        int colon = text.indexOf(':');
        ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < colon; at += 8) {
            bytes.putInt(HexFormat.fromHexDigits(text, at, at + 8));
        }
        return new InetSocketAddress(
                InetAddress.getByAddress(bytes.array()), Integer.parseInt(text.substring(colon + 1), 16));
    }

    private static List<Socket> fromLsof(List<Long> ids) throws IOException {
        Process lsof = new ProcessBuilder(
                        "lsof",
                        "-nP",
                        "-Fn",
                        "-a",
                        "-iTCP",
                        "-p",
                        ids.stream().map(String::valueOf).collect(joining(",")))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader lines = lsof.inputReader(UTF_8)) {
            return lines.lines()
                    .map(LSOF_NAME::matcher)
                    .filter(Matcher::matches)
                    .map(name -> new Socket(
                            Integer.parseInt(name.group(1)),
                            name.group(2) == null
                                    ? null
                                    : new InetSocketAddress(name.group(2), Integer.parseInt(name.group(3)))))
                    .toList();
        }
    }
}
