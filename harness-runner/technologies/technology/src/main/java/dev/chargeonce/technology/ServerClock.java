package dev.chargeonce.technology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.stack.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the clocks of all servers share. A server that is down or paused is asked nothing. It is told what it has missed
 * as soon as it runs again, and the wire keeps requests from it until then.
 */
public abstract class ServerClock implements ClockFollower {
    private final String server;
    private final AtomicReference<@Nullable String> whyRealTime = new AtomicReference<>();
    private volatile Duration skipped = Duration.ZERO;
    private volatile CompletableFuture<Void> caughtUp = completedFuture(null);
    private @Nullable Node node;
    private boolean prepared;
    private boolean stopped;

    protected ServerClock(String server) {
        this.server = server;
    }

    /** {@link #room} of a server that runs. */
    protected abstract Duration roomOfServer();

    /** Brings a server that runs to {@link #skipped}, and fires what is due. It may be repeated after a failure. */
    protected abstract void moveServer();

    /** The server has died, and with it all connections and all that it kept in memory. */
    protected abstract void forgetServer();

    /** The same node, through which this clock learns when the server stops and runs again. */
    public final Node watch(Node watched) {
        node = watched;
        return (Node) Proxy.newProxyInstance(
                Node.class.getClassLoader(),
                new Class<?>[] {Node.class},
                (proxy, method, arguments) -> method.getName().equals("equals")
                        ? isSame(proxy, arguments[0])
                        : call(watched, method, arguments));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Object one, @Nullable Object other) {
        return one == other;
    }

    private @Nullable Object call(Node watched, Method method, Object @Nullable [] arguments) throws Throwable {
        switch (method.getName()) {
            case "pause" -> stop(false);
            case "kill", "start" -> stop(true);
            default -> {}
        }
        try {
            Object result = method.invoke(watched, arguments);
            if (method.getName().equals("start") || (method.getName().equals("resume") && watched.running())) {
                goOn();
            }
            return result;
        } catch (InvocationTargetException e) {
            throw requireNonNullElse(e.getCause(), e);
        }
    }

    private synchronized void stop(boolean dies) {
        stopped = true;
        if (dies) {
            forgetServer();
            fallBehind();
        }
    }

    private synchronized void goOn() {
        stopped = false;
        catchUp();
    }

    /** The server has all that {@link #moveServer} needs. */
    protected final synchronized void begin() {
        prepared = true;
        catchUp();
    }

    @Override
    public final synchronized Duration room() {
        if (!answers()) {
            return NO_LIMIT;
        }
        try {
            Duration room = roomOfServer();
            return room.isNegative() ? Duration.ZERO : room;
        } catch (Unreachable e) {
            // The next look makes a new connection.
            return Duration.ZERO;
        } catch (RunFailure e) {
            giveUp(e);
            return Duration.ZERO;
        }
    }

    @Override
    public final synchronized void moveTo(Duration skipped) {
        this.skipped = skipped;
        if (!answers()) {
            fallBehind();
        }
        catchUp();
    }

    /**
     * Runs work that was put off. If the server is down or paused, requests wait for {@link #caughtUp} instead.
     *
     * @return false if a server that runs has failed to do it
     */
    protected final synchronized boolean ifRunning(Runnable work) {
        boolean done = answers() && attempt(work);
        if (!answers()) {
            fallBehind();
            return true;
        }
        return done;
    }

    private boolean answers() {
        return prepared && !stopped && node != null && node.running();
    }

    private void fallBehind() {
        if (caughtUp.isDone() && !skipped.isZero()) {
            caughtUp = new CompletableFuture<>();
        }
    }

    private void catchUp() {
        if (answers()) {
            if (!skipped.isZero()) {
                attempt(this::moveServer);
            }
            caughtUp.complete(null);
        }
    }

    private boolean attempt(Runnable work) {
        try {
            try {
                work.run();
            } catch (Unreachable e) {
                // The server's own idle timeout, or a service, may have ended the connection.
                work.run();
            }
            return true;
        } catch (Unreachable | RunFailure e) {
            giveUp(e);
            return false;
        }
    }

    private void giveUp(RuntimeException failure) {
        if (answers()) {
            keepRealTime("could not follow the clock (" + failure.getMessage() + ")");
        }
    }

    /** Done unless the server has yet to learn of time that was skipped while it was down or paused. */
    public final CompletableFuture<Void> caughtUp() {
        return caughtUp;
    }

    public final Duration skipped() {
        return skipped;
    }

    public final Moment now() {
        long real = System.nanoTime();
        return new Moment(real, real + skipped.toNanos());
    }

    public static Duration least(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    /** A text that is packed beside a class, such as a script for the server. */
    public static String resource(Class<?> beside, String name) {
        try (InputStream file = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The reason goes on from the server's name, as "has pg_cron" does. The first one stays. */
    public final void keepRealTime(String reason) {
        whyRealTime.compareAndSet(null, server + " " + reason);
    }

    @Override
    public final Optional<String> whyRealTime() {
        return Optional.ofNullable(whyRealTime.get());
    }
}
