package dev.chargeonce.probe.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The probe's connection to the harness. Each message is a line of words, of which the first says what it is. */
public final class Harness implements Runnable {
    /** By this name the harness knows that a process has the probe, and leaves the thread out of its look. */
    private static final String THREAD = "chargeonce-time";

    private static volatile @Nullable OutputStream out;

    private final BufferedReader in;
    private final Strides strides = new Strides();
    private final UnseenTimers unseen = new UnseenTimers();

    private Harness(BufferedReader in) {
        this.in = in;
    }

    /** Runs the hooks once before the JDK calls them, as they could not be loaded from within the code that they patch. */
    public static void prepareHooks() {
        long unused = Time.currentTimeMillis();
        Parking.park(Unsafe.getUnsafe(), false, 1);
        MonitorWaits.interrupting(Thread.currentThread());
        SocketWaits.tryOut();
        Object unusedOption = Nagle.keepOff("", "");
        Waits.start();
    }

    /** Returns once the harness has sent the settings, so that the service starts on the run's time. */
    public static void connect(String host, int port, String token) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        socket.connect(new InetSocketAddress(host, port));
        out = socket.getOutputStream();
        send(token);
        Harness harness = new Harness(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)));
        for (String line = harness.in.readLine(); !"start".equals(line); line = harness.in.readLine()) {
            if (line == null) {
                throw new IOException("the harness has closed the probe's connection");
            }
            harness.obey(line);
        }
        daemon(THREAD, harness).start();
    }

    /** Does nothing once the harness has gone, as its watchdog is then about to end this JVM. */
    static void send(String line) {
        try {
            requireNonNull(out)
                    .write(line.replace('\n', ' ')
                            .replace('\r', ' ')
                            .concat("\n")
                            .getBytes(UTF_8));
        } catch (IOException gone) {
            Waits.release();
        }
    }

    @Override
    public void run() {
        try {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                obey(line);
            }
        } catch (IOException gone) {
            // As above.
        } finally {
            Waits.release();
        }
    }

    private void obey(String line) {
        String[] words = line.split(" ", -1);
        switch (words[0]) {
            case "look" -> {
                Waits.hold();
                long room = strides.room(Long.parseLong(words[2]), Long.parseLong(words[3]));
                reply(words, room + " " + unseen.find());
            }
            case "begin" -> Time.beginAt(Long.parseLong(words[2]));
            case "move" -> {
                Waits.moveTo(Long.parseLong(words[2]));
                reply(words, "");
            }
            case "skew" -> {
                Time.skew(Long.parseLong(words[2]));
                reply(words, "");
            }
            case "network" -> Network.close(List.of(words).subList(2, words.length));
            case "locate" -> {
                CallSites.record(Boolean.parseBoolean(words[2]));
                reply(words, "");
            }
            case "site" -> reply(words, CallSites.of(Integer.parseInt(words[2]), words[3]));
            case "go" -> {
                Waits.release();
                reply(words, "");
            }
            default -> throw new IllegalArgumentException(line);
        }
    }

    /** The second word of a request is its number, which is 0 if nobody waits for the reply. */
    private static void reply(String[] request, String answer) {
        if (!request[1].equals("0")) {
            send("reply ".concat(request[1]).concat(" ").concat(answer));
        }
    }

    /** Outside the service's own group, where a container that looks for leaked threads would find it. */
    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(rootGroup(), task, name, 0, false);
        thread.setDaemon(true);
        return thread;
    }

    static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
