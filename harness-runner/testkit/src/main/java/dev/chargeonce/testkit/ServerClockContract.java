package dev.chargeonce.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.technology.ServerClock;
import dev.chargeonce.technology.Technology;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the clock of every server must do. Skipped time cannot be taken back, so the class has a server of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ServerClockContract {
    /** No test takes this long in real time, so whatever lasts an hour has been skipped. */
    protected static final Duration HOUR = Duration.ofHours(1);

    protected static final Duration SLACK = Duration.ofMinutes(2);

    private @Nullable TestServer server;
    private Duration skipped = Duration.ZERO;

    /** A client of a service, whose request waits in the server. */
    public interface Waiter extends AutoCloseable {
        /** Sends the request, and returns whether it ended exactly as the server's own timeout would end it. */
        boolean timesOut() throws Exception;
    }

    protected abstract Technology technology();

    protected abstract RuntimeKind runtime();

    /** Asks through this link, on a new connection. */
    protected abstract Instant timeOfService(InetSocketAddress link) throws Exception;

    /** Asks as a query of a system file would. */
    protected abstract Instant timeOfHarness();

    protected abstract Waiter waiter(InetSocketAddress link, Duration timeout) throws Exception;

    @BeforeAll
    protected void startServer() {
        server = new TestServer(technology(), runtime(), TestServer.definition(technology(), Map.of()));
    }

    @AfterAll
    protected void stopServer() {
        server().close();
    }

    protected final TestServer server() {
        return requireNonNull(server);
    }

    protected final InetSocketAddress link() {
        return server().link(new Spy());
    }

    protected final ClockFollower clock() {
        return server().adapter().clock().orElseThrow();
    }

    protected final Instant runTime() {
        return Instant.now().plus(skipped);
    }

    /** Moves the clock as a run does, never further than the server has room. */
    protected final void skip(Duration time) {
        Duration target = skipped.plus(time);
        Soon.until(() -> {
            Duration room = clock().room();
            if (!room.isZero()) {
                skipped = ServerClock.least(target, skipped.plus(room));
                clock().moveTo(skipped);
            }
            return skipped.equals(target);
        });
    }

    /** Waits until the server has a deadline about this far away. */
    protected final void awaitRoom(Duration about) {
        Soon.until(() -> clock().room().minus(about).abs().compareTo(SLACK.dividedBy(2)) < 0);
    }

    protected static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    protected static <T> T resultOf(Future<T> work) throws Exception {
        return work.get(Soon.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }

    protected final void assertIsRunTime(Instant time) {
        assertThat(time).isCloseTo(runTime(), within(SLACK));
    }

    @Test
    void aServiceAndTheHarnessReadTheRunsTime() throws Exception {
        assertIsRunTime(timeOfService(link()));
        skip(Duration.ofDays(3));

        assertIsRunTime(timeOfService(link()));
        assertIsRunTime(timeOfHarness());
    }

    @Test
    void timeGoesOnBetweenMoves() throws Exception {
        skip(HOUR);
        Instant first = timeOfService(link());

        assertThat(timeOfService(link())).isAfter(first);
    }

    @Test
    void aTimeoutBoundsTheRoomAndFiresOnTheRunsClock() throws Exception {
        try (Waiter waiter = waiter(link(), HOUR)) {
            Future<Boolean> timedOut = inBackground(waiter::timesOut);
            awaitRoom(HOUR);
            skip(HOUR.minus(SLACK));
            awaitRoom(SLACK);
            assertThat(timedOut).isNotDone();

            skip(SLACK);
            assertThat(resultOf(timedOut)).isTrue();
        }
    }

    @Test
    void aPausedServerLearnsOfWhatItMissed() throws Exception {
        skip(HOUR);
        server().node().pause();
        try {
            skip(HOUR);
        } finally {
            server().node().resume();
        }

        assertIsRunTime(timeOfService(link()));
    }

    @Test
    void theTimeOutlastsAnOutage() throws Exception {
        skip(HOUR);
        server().node().kill();
        assertThat(clock().room()).isEqualTo(ClockFollower.NO_LIMIT);
        skip(HOUR);
        server().restart();

        assertIsRunTime(timeOfService(link()));
        clock().moveTo(skipped);
        assertIsRunTime(timeOfHarness());
    }

    @AfterEach
    protected void nothingAskedForRealTime() {
        assertThat(clock().whyRealTime()).isEmpty();
    }
}
