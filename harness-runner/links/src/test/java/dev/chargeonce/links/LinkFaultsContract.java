package dev.chargeonce.links;

import static dev.chargeonce.links.Direction.BOTH;
import static dev.chargeonce.links.Direction.DOWNSTREAM;
import static dev.chargeonce.links.Direction.UPSTREAM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.links.Server.Connection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What link faults do on real sockets, whichever server runs the toxics. */
abstract class LinkFaultsContract {
    final Server server = new Server();
    Links links;
    Link link;
    LinkFaults faults;
    /** Opened before any fault. */
    Connection open;

    abstract Links start();

    @BeforeEach
    void openLink() throws IOException {
        links = start();
        faults = links.faults();
        link = links.open("payment-postgres", server.upstream(), Relay.PLAIN);
        open = connect();
        open.expectWorking();
    }

    @AfterEach
    void closeLinks() throws IOException {
        // The server goes first, as a real Toxiproxy lingers over connections that it cannot drain.
        server.close();
        links.close();
    }

    Connection connect() throws IOException {
        return server.connect(link.address());
    }

    Healing toxic(String type, Direction direction, Map<String, Long> attributes) {
        return faults.toxic(link.name(), type, direction, attributes);
    }

    @ParameterizedTest
    @EnumSource(names = {"UPSTREAM", "DOWNSTREAM"})
    void aDiscardingPartitionSilencesOneDirectionAndClosesOnHealing(Direction direction) throws IOException {
        Healing healing = faults.partition(link.name(), direction, false);
        List<Connection> connections = List.of(open, connect());
        for (Connection connection : connections) {
            connection.sender(direction).send("lost");
            connection.receiver(direction).send("other way");
            connection.sender(direction).expect("other way");
            connection.receiver(direction).expectSilence();
        }
        healing.close();
        for (Connection connection : connections) {
            connection.client().expectClosed();
            connection.server().expectClosed();
        }
        connect().expectWorking();
    }

    @Test
    void aHoldingPartitionDeliversOnHealing() throws IOException {
        Healing healing = faults.partition(link.name(), BOTH, true);
        List<Connection> connections = List.of(open, connect());
        for (Connection connection : connections) {
            connection.client().send("request");
            connection.server().send("reply");
            connection.client().expectSilence();
            connection.server().expectSilence();
        }
        healing.close();
        for (Connection connection : connections) {
            connection.server().expect("request");
            connection.client().expect("reply");
            connection.expectWorking();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UPSTREAM", "DOWNSTREAM"})
    void heldBytesOutliveTheirSender(Direction direction) throws IOException {
        Healing healing = faults.partition(link.name(), direction, true);
        open.sender(direction).send("last words");
        open.sender(direction).close();
        open.receiver(direction).expectSilence();
        healing.close();
        open.receiver(direction).expect("last words");
        open.receiver(direction).expectClosed();
    }

    @Test
    void bytesAreHeldUntilTheLastPartitionHeals() throws IOException {
        Healing first = faults.partition(link.name(), UPSTREAM, true);
        Healing second = faults.partition(link.name(), UPSTREAM, true);
        open.client().send("held");
        first.close();
        first.close();
        open.server().expectSilence();
        second.close();
        open.server().expect("held");
    }

    @Test
    void aCutEndsWithItsLastHealing() throws IOException {
        Healing first = faults.cut(link.name());
        Healing second = faults.cut(link.name());
        open.client().expectClosed();
        open.server().expectClosed();
        first.close();
        first.close();
        expectTurnedAway();
        second.close();
        connect().expectWorking();
    }

    void expectTurnedAway() throws IOException {
        server.client(link.address()).expectClosed();
    }

    @ParameterizedTest
    @CsvSource({
        "latency, UPSTREAM, latency=200 jitter=50, 150",
        "latency, DOWNSTREAM, latency=150, 150",
        "bandwidth, UPSTREAM, rate=2, 140",
        "bandwidth, DOWNSTREAM, rate=2, 140",
        "slicer, UPSTREAM, average_size=20 size_variation=5 delay=10000, 100",
        "slicer, DOWNSTREAM, average_size=20 delay=10000, 100"
    })
    void slowingToxicsDelayButChangeNothing(String type, Direction direction, String attributes, long leastMillis)
            throws IOException {
        String text = "0123456789".repeat(30);
        Healing healing = toxic(
                type,
                direction,
                Stream.of(attributes.split(" ", -1))
                        .map(pair -> pair.split("=", -1))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> Long.valueOf(pair[1]))));
        for (Connection connection : List.of(open, connect())) {
            long startNanos = System.nanoTime();
            connection.sender(direction).send(text);
            connection.receiver(direction).expect(text);
            assertThat(millisSince(startNanos)).isGreaterThanOrEqualTo(leastMillis);
        }
        open.sender(direction).send(text);
        healing.close();
        open.receiver(direction).expect(text);
        open.expectWorking();
    }

    @ParameterizedTest
    @EnumSource(names = {"UPSTREAM", "DOWNSTREAM"})
    void slowCloseDelaysOnlyTheCloseAndLetsItGoOnRemoval(Direction direction) throws IOException {
        Healing healing = toxic("slow_close", direction, Map.of("delay", 150L));
        for (Connection connection : List.of(open, connect())) {
            connection.expectWorking();
            long startNanos = System.nanoTime();
            connection.sender(direction).close();
            connection.receiver(direction).expectClosed();
            assertThat(millisSince(startNanos)).isGreaterThanOrEqualTo(150);
        }
        healing.close();

        Connection lingering = connect();
        lingering.expectWorking();
        healing = toxic("slow_close", direction, Map.of("delay", 3_600_000L));
        lingering.sender(direction).close();
        lingering.receiver(direction).expectSilence();
        healing.close();
        lingering.receiver(direction).expectClosed();
    }

    @Test
    void aTimeoutClosesAfterItsTime() throws IOException {
        long startNanos = System.nanoTime();
        toxic("timeout", DOWNSTREAM, Map.of("timeout", 150L));
        open.client().expectClosed();
        assertThat(millisSince(startNanos)).isGreaterThanOrEqualTo(150);
        server.client(link.address()).expectClosed();
    }

    @ParameterizedTest
    @EnumSource(names = {"UPSTREAM", "DOWNSTREAM"})
    void resetPeerClosesAtTheNextBytes(Direction direction) throws IOException {
        Healing healing = toxic("reset_peer", direction, Map.of());
        for (Connection connection : List.of(open, connect())) {
            connection.client().expectSilence();
            connection.sender(direction).send("lost");
            connection.client().expectClosed();
            connection.server().expectClosed();
        }
        healing.close();
        connect().expectWorking();
    }

    @ParameterizedTest
    @EnumSource(names = {"UPSTREAM", "DOWNSTREAM"})
    void limitDataClosesAfterItsBytes(Direction direction) throws IOException {
        Healing healing = toxic("limit_data", direction, Map.of("bytes", 5L));
        for (Connection connection : List.of(open, connect())) {
            connection.sender(direction).send("123");
            connection.receiver(direction).expect("123");
            connection.sender(direction).send("45678");
            connection.receiver(direction).expect("45");
            connection.receiver(direction).expectClosed();
        }
        healing.close();
        Connection later = connect();
        later.expectWorking();
        later.expectWorking();
    }

    @Test
    void aFaultSparesTheOtherLinks() throws IOException {
        Link other = links.open("order-postgres", server.upstream(), Relay.PLAIN);
        faults.partition(link.name(), BOTH, false);
        server.connect(other.address()).expectWorking();
        assertThat(other.bytesFromClients()).isEqualTo("ping".length());
    }

    @Test
    void badFaultsAreRefusedByName() throws IOException {
        assertThatThrownBy(() -> faults.cut("nope"))
                .hasMessage("There is no link named nope. The links are [payment-postgres]");
        assertThatThrownBy(() -> toxic("lag", BOTH, Map.of())).hasMessageContaining("no toxic named lag");
        assertThatThrownBy(() -> toxic("latency", BOTH, Map.of("delay", 1L)))
                .hasMessage("latency has no attribute delay. It has [latency, jitter]");
        assertThatThrownBy(() -> toxic("latency", BOTH, Map.of("latency", -1L))).hasMessageContaining("negative");
        assertThatThrownBy(() -> toxic("slicer", BOTH, Map.of())).hasMessageContaining("average_size");
        open.expectWorking();
    }

    @Test
    void closingTheLinksClosesConnectionsAndLeavesNothingToHeal() throws IOException {
        Healing healing = faults.partition(link.name(), DOWNSTREAM, true);
        links.close();
        healing.close();
        open.client().expectClosed();
        open.server().expectClosed();
    }

    private static long millisSince(long startNanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }
}
