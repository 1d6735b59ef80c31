package dev.chargeonce.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.redis.resp.Words;
import dev.chargeonce.technology.Technology;
import dev.chargeonce.testkit.ServerClockContract;
import dev.chargeonce.testkit.TestServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

abstract class RedisClockInAnyRuntime extends ServerClockContract {
    private final List<RawClient> open = new ArrayList<>();

    @Override
    protected Technology technology() {
        return new Redis();
    }

    private RawClient connect(InetSocketAddress link) throws IOException {
        RawClient client = new RawClient(link);
        open.add(client);
        return client;
    }

    @AfterEach
    void cleanUp() throws IOException {
        connect(link()).ask("FLUSHALL", "CONFIG SET notify-keyspace-events ''");
        for (RawClient client : open) {
            client.close();
        }
        open.clear();
    }

    private static long number(RawClient client, String command) throws IOException {
        return Long.parseLong(client.ask(command).get(0).substring(1));
    }

    private static void assertHasLeft(RawClient client, String key, Duration left) throws IOException {
        assertThat(Duration.ofMillis(number(client, "PTTL " + key))).as(key).isCloseTo(left, SLACK);
    }

    @Override
    protected Instant timeOfService(InetSocketAddress link) throws IOException {
        List<String> words = List.of(connect(link).ask("TIME").get(0).split(" ", -1));
        return Instant.ofEpochSecond(Long.parseLong(words.get(2)), 1_000 * Long.parseLong(words.get(4)));
    }

    @Override
    protected Instant timeOfHarness() {
        return Instant.ofEpochSecond(
                Long.parseLong(server().query("TIME").get(0).get("value")));
    }

    @Override
    protected Waiter waiter(InetSocketAddress link, Duration timeout) throws IOException {
        RawClient client = connect(link);
        return new Waiter() {
            @Override
            public boolean timesOut() throws IOException {
                return client.ask("PING", "BLPOP jobs " + timeout.toSeconds(), "PING")
                        .equals(List.of("+PONG", "*-1", "+PONG"));
            }

            @Override
            public void close() throws IOException {
                client.close();
            }
        };
    }

    @Test
    void aKeyExpiresOnTheRunsClockHoweverItsExpiryWasGiven() throws IOException {
        RawClient service = connect(link());
        skip(HOUR);
        Instant end = runTime().plus(HOUR);
        assertThat(service.ask(
                        "SELECT 2",
                        "MSET c 1 d 1 e 1 f 1 g 1",
                        "SET a 1 EX 3600",
                        "SET b 1 NX PXAT " + end.toEpochMilli(),
                        "EXPIREAT c " + end.getEpochSecond(),
                        "GETEX d EXAT " + end.getEpochSecond(),
                        "EVAL \"return redis.call('pexpireat', KEYS[1], ARGV[#ARGV])\" 1 e " + end.toEpochMilli(),
                        "EVAL \"return redis.call('expireat', 'f', redis.call('time')[1] + 3600)\" 0",
                        "MULTI",
                        "PEXPIREAT g " + end.toEpochMilli(),
                        "EXEC",
                        "SET b 2 NX PXAT " + end.toEpochMilli(),
                        "EXPIREAT c soon"))
                .containsExactly(
                        "+OK",
                        "+OK",
                        "+OK",
                        "+OK",
                        ":1",
                        "$1 1",
                        ":1",
                        ":1",
                        "+OK",
                        "+QUEUED",
                        "*1 :1",
                        "$-1",
                        "-ERR value is not an integer or out of range");
        skip(HOUR.dividedBy(2));

        for (String key : List.of("a", "b", "c", "d", "e", "f", "g")) {
            assertHasLeft(service, key, HOUR.dividedBy(2));
        }
        assertThat(number(service, "PEXPIRETIME b")).isEqualTo(end.toEpochMilli());
        assertThat(number(service, "EXPIRETIME c")).isEqualTo(end.getEpochSecond());
        skip(HOUR.dividedBy(2).plus(SLACK));
        assertThat(number(service, "EXISTS a b c d e f g")).isZero();
    }

    @Test
    void aScriptThatWasSentWholeCanThenBeCalledByItsSha() throws IOException {
        RawClient service = connect(link());
        skip(HOUR);
        String script = "#!lua flags=no-writes\nreturn tonumber(redis.call('TIME')[1]) + #ARGV";
        String sha = Words.digest("SHA-1", script);

        assertIsRunTime(Instant.ofEpochSecond(number(service, "EVAL \"" + script.replace("\n", "\\n") + "\" 0")));
        assertThat(service.ask("SCRIPT EXISTS " + sha)).containsExactly("*1 :1");
        assertIsRunTime(Instant.ofEpochSecond(number(service, "EVALSHA " + sha + " 0")));
    }

    @Test
    void aListenerHearsOfEachExpiryInItsTurnAndOfNothingElse() throws IOException {
        RawClient service = connect(link());
        RawClient listener = connect(link());
        service.ask("SET late 1 EX 7200", "SET early 1 EX 3600", "CONFIG SET notify-keyspace-events EA");
        listener.ask("PSUBSCRIBE __keyevent*");
        awaitRoom(HOUR);
        skip(HOUR.plus(SLACK));
        assertThat(listener.read(1).get(0)).endsWith(":expired $5 early");

        skip(HOUR);
        service.ask("SET after 1");
        assertThat(listener.read(2))
                .satisfiesExactly(
                        first -> assertThat(first).endsWith(":expired $4 late"),
                        second -> assertThat(second).endsWith(":set $5 after"));
    }

    @Test
    void aFieldOfAHashExpires() throws IOException {
        RawClient service = connect(link());
        String reply =
                service.ask("HSET cart a 1 b 2", "HEXPIRE cart 3600 FIELDS 1 a").get(1);
        assumeFalse(reply.startsWith("-ERR unknown command"), "this server's fields cannot expire");
        skip(HOUR.minus(SLACK));
        assertThat(number(service, "HLEN cart")).isEqualTo(2);

        skip(SLACK.multipliedBy(2));
        assertThat(service.ask("HKEYS cart")).containsExactly("*1 $1 b");
    }

    @Test
    void aStreamsIdsAndIdleTimesFollow() throws IOException {
        RawClient service = connect(link());
        skip(HOUR);
        service.ask("XGROUP CREATE orders billing $ MKSTREAM");
        String id = service.ask("XADD orders MAXLEN ~ 100 * note *").get(0).replaceFirst(".* ", "");
        assertIsRunTime(Instant.ofEpochMilli(Long.parseLong(id.replaceFirst("-.*", ""))));
        service.ask("XREADGROUP GROUP billing first STREAMS orders >");
        String claim = "XCLAIM orders billing second 3600000 " + id + " JUSTID";

        skip(HOUR.minus(SLACK));
        assertThat(service.ask(claim)).containsExactly("*0");
        skip(SLACK);
        assertThat(service.ask("XPENDING orders billing - + 9").get(0)).matches(".* first :36\\d{5} :1");
        assertThat(service.ask(claim).get(0)).endsWith(id);
    }

    @Test
    void aSnapshotIsAgedFromWhenItWasTaken() throws IOException {
        RawClient service = connect(link());
        skip(HOUR);
        service.ask("SET lease 1 EX 18000");
        skip(HOUR);
        server().store().save();
        skip(HOUR);
        assertHasLeft(service, "lease", HOUR.multipliedBy(3));
        server().node().kill();
        skip(HOUR);
        server().restart();

        assertHasLeft(connect(link()), "lease", HOUR.multipliedBy(2));
    }

    @Test
    void noTimeIsSkippedWhereAgeingWouldChangeATransaction() throws IOException {
        RawClient service = connect(link());
        service.ask("SET plain 1", "SET lease 1 EX 3600", "WATCH plain");
        skip(SLACK);
        service.ask("WATCH lease", "MULTI", "INCR lease");
        assertThat(List.of(clock().room(), clock().room())).containsOnly(Duration.ZERO);
        assertThat(service.ask("EXEC")).containsExactly("*1 :2");

        service.ask("MULTI", "TIME");
        assertThat(clock().room()).isZero();
        service.ask("DISCARD");
        awaitRoom(ClockFollower.NO_LIMIT);
    }

    @Test
    void aKeyThatHasExpiredOnTheRunsClockCannotBeExpiredEarly() throws IOException {
        connect(link()).ask("SET lease 1 EX 3600");
        skip(HOUR.plus(SLACK));

        assertThat(server().store().expire(List.of("lease"))).isEmpty();
    }

    @Test
    void aTimerThatCannotBeMovedAsksForRealTime() {
        try (TestServer saving =
                new TestServer(technology(), runtime(), TestServer.definition(technology(), Map.of("save", "60 1")))) {
            assertThat(saving.adapter().clock().orElseThrow().whyRealTime())
                    .contains("redis takes snapshots on a timer");
        }
    }
}
