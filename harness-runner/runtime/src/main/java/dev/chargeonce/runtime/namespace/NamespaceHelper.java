package dev.chargeonce.runtime.namespace;

import dev.chargeonce.runtime.process.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The process that holds a stack's namespaces. It ends with its standard input, and so with the harness.
 *
 * <p>Each line that it reads asks for a namespace: the instance's port, and then {@code HOST,PORT,WIRE_PORT} for each way
 * out. It answers {@code opened THREAD ENTRANCE_PORT} or {@code failed REASON}, and later says {@code refused NUMBER
 * ADDRESS}, where the first namespace has number 0.
 */
public final class NamespaceHelper {
    private NamespaceHelper() {}

    public static void main(String[] arguments) {
        Path files = Path.of(arguments[0]);
        AtomicInteger asked = new AtomicInteger();
        try {
            Watchdog.awaitEnd(line -> {
                try {
                    System.out.println("opened " + open(asked.getAndIncrement(), files, List.of(line.split(" ", -1))));
                } catch (IOException e) {
                    System.out.println(
                            "failed " + String.valueOf(e.getMessage()).replace('\n', ' '));
                }
            });
        } catch (RuntimeException e) {
            System.err.println(e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String open(int number, Path files, List<String> words) throws IOException {
        Namespace namespace = new Namespace(files, Integer.parseInt(words.get(0)));
        for (String exit : words.subList(1, words.size())) {
            String[] parts = exit.split(",", -1);
            namespace.openExit(parts[0], Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        }
        namespace.watch(address -> System.out.println("refused " + number + " " + address));
        return namespace.thread() + " " + namespace.openEntrance();
    }
}
