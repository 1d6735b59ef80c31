package dev.chargeonce.runtime.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The probe of one JVM, for as long as that lives. */
public final class ProbeConnection {
    private final Socket socket;
    private final AtomicLong numbers = new AtomicLong();
    private final Map<Long, CompletableFuture<String>> awaited = new ConcurrentHashMap<>();
    private volatile boolean closed;

    ProbeConnection(Socket socket) {
        this.socket = socket;
    }

    /** Completes with the reply, or fails if the JVM dies first. */
    public CompletableFuture<String> ask(String request, Object... arguments) {
        long number = numbers.incrementAndGet();
        CompletableFuture<String> reply = new CompletableFuture<>();
        awaited.put(number, reply);
        send(request, number, arguments);
        if (closed) {
            failAll();
        }
        return reply;
    }

    /** Wants no reply, so it suits a JVM that is paused. */
    public void tell(String request, Object... arguments) {
        send(request, 0, arguments);
    }

    private void send(String request, long number, Object... arguments) {
        StringBuilder line = new StringBuilder(request).append(' ').append(number);
        Stream.of(arguments).forEach(argument -> line.append(' ').append(argument));
        write(line.toString());
    }

    synchronized void write(String line) {
        try {
            socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
        } catch (IOException dead) {
            close();
        }
    }

    /** Returns when the JVM has gone. Any line but a reply goes to {@code reports}. */
    void listen(BufferedReader in, Consumer<String> reports) throws IOException {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.split(" ", 3);
            if (words[0].equals("reply")) {
                Optional.ofNullable(awaited.remove(Long.valueOf(words[1])))
                        .ifPresent(reply -> reply.complete(words[2]));
            } else {
                reports.accept(line);
            }
        }
    }

    void close() {
        closed = true;
        IOUtils.closeQuietly(socket);
        failAll();
    }

    private void failAll() {
        awaited.values().forEach(reply -> reply.completeExceptionally(new IOException("the JVM has gone")));
    }
}
