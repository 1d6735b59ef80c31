package dev.chargeonce.runtime.namespace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.runtime.process.Watchdog;
import dev.chargeonce.runtime.stack.NetworkRules;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The harness's end of a {@link NamespaceHelper}. */
final class HelperProcess implements AutoCloseable {
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(1);

    private final Process process;
    private final Path errors;
    private final List<NetworkRules.Listener> listeners = new CopyOnWriteArrayList<>();
    private volatile CompletableFuture<String> answer = new CompletableFuture<>();
    private volatile boolean inUse;

    /** {@code thread} is the folder in {@code /proc} that has the namespaces. */
    record Opened(Path thread, InetSocketAddress entrance) {}

    /** {@code prefix} is a command that gives it the right to make namespaces. */
    HelperProcess(List<String> prefix, Path files) throws IOException {
        List<String> options = List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Xss256k",
                "-Djna.tmpdir=" + files,
                "-Djna.platform.library.path=/usr/lib");
        String classpath = Watchdog.ownClasspath() + File.pathSeparator + Watchdog.locationOf(Native.class);
        errors = Files.createTempFile(files, "helper", ".log");
        process = Watchdog.detachedJvm(prefix, options, classpath, NamespaceHelper.class, List.of(files.toString()))
                .redirectError(errors.toFile())
                .start();
        Waiting.inBackground(this::listen);
    }

    synchronized Opened open(int servingPort, NetworkRules rules) throws IOException {
        StringBuilder line = new StringBuilder().append(servingPort);
        Stream.concat(
                        rules.links().stream()
                                .map(link -> new NetworkRules.Route(NetworkRules.LOCALHOST, link.getPort(), link)),
                        rules.routes().stream())
                // A service may itself listen on a port that is usual for a server.
                .filter(route -> !route.host().equals(NetworkRules.LOCALHOST) || route.port() != servingPort)
                .forEach(route -> line.append(" " + route.host() + "," + route.port() + ","
                        + route.link().getPort()));
        listeners.add(rules.listener());
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        String[] words = Waiting.result("Making a network namespace", ANSWER_LIMIT, answer)
                .split(" ", 2);
        if (!words[0].equals("opened")) {
            throw new IOException(words[1]);
        }
        answer = new CompletableFuture<>();
        inUse = true;
        String[] place = words[1].split(" ", 2);
        return new Opened(Path.of(place[0]), Ports.loopback(Integer.parseInt(place[1])));
    }

    private void listen() {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("refused ")) {
                    String[] words = line.split(" ", 3);
                    listeners.get(Integer.parseInt(words[1])).refused(words[2], null);
                } else if (line.startsWith("opened ") || line.startsWith("failed ")) {
                    answer.complete(line);
                }
            }
            ended(Files.readString(errors, ISO_8859_1).lines().findFirst().orElse("its helper ended"));
        } catch (IOException e) {
            ended(e.toString());
        }
    }

    private void ended(String why) {
        answer.complete("failed " + why);
        if (inUse) {
            listeners.get(0).broke(why);
        }
    }

    @Override
    public void close() {
        inUse = false;
        process.destroyForcibly();
    }
}
