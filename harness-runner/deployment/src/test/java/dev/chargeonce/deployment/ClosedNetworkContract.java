package dev.chargeonce.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.chargeonce.api.RealClock;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Instance;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.history.Event;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.runtime.node.Ports;
import dev.chargeonce.system.SystemFileReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of a service's network, whether the probe closes it or a namespace. All that is "outside" is on loopback. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClosedNetworkContract implements TestbedListener {
    private static final String SYSTEM = """
            services:
              dialer:
                %s
                env: {HOST: "${host}", PORT: "${port}", STUB: "${rates.url}", JAVA_TOOL_OPTIONS: "%s"}
            stubs:
              rates: [{request: {url: /}, response: {body: from the stub}}]
            hosts: {Rates.Example.test: rates, "127.0.0.1:%d": rates}
            retryBudget: 1s
            longestTimer: 1s
            flows:
              pay: {expect: paid, requests: [{post: dialer/orders, body: {key: "${key}"}}]}
            outcome: {get: "dialer/orders/${key}", status: $.status, paid: paid}
            """;

    private final BlockingQueue<String> troubles = new LinkedBlockingQueue<>();
    private final List<String> unseen = new CopyOnWriteArrayList<>();

    /** Holds the port that the file maps, and never answers. */
    private ServerSocket mapped;

    private Testbed testbed;
    private Instance dialer;

    /** The fields of the service that say how {@link Dialer} is started. */
    abstract String program(Path folder) throws IOException;

    RuntimeKind runtime() {
        return RuntimeKind.LOCAL;
    }

    String javaOptions(Path folder) throws IOException {
        return "-XX:TieredStopAtLevel=1";
    }

    boolean mayBeOnlyWatched() {
        return false;
    }

    /** What a refusal says after the address. */
    String caller() {
        return ", from " + Dialer.class.getName() + ".connect(Dialer.java:";
    }

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        mapped = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Path file = Files.writeString(
                folder.resolve("system.yaml"),
                SYSTEM.formatted(program(folder), javaOptions(folder), mapped.getLocalPort()));
        testbed = new Environment(runtime(), null)
                .testbedsFor(SystemFileReader.read(file, Map.of(), Technologies.kinds()), new RealClock(), 1, folder)
                .open(this, new KnownDatabases());
        dialer = testbed.addInstance("dialer");
        dialer.node().start();
        assumeFalse(mayBeOnlyWatched() && !unseen.isEmpty(), unseen::toString);
        assertThat(unseen).isEmpty();
    }

    @AfterAll
    void stop() throws IOException {
        mapped.close();
        testbed.close();
    }

    @AfterEach
    void nothingElseWasRefused() {
        testbed.lookAtSockets();
        List<String> left = new ArrayList<>();
        troubles.drainTo(left);
        assertThat(left).isEmpty();
    }

    String dial(String how) {
        return testbed.send(new Testbed.Request("", "dialer", "POST", "/", Map.of(), how, Duration.ofMinutes(1)))
                .body();
    }

    String nextTrouble() throws InterruptedException {
        return troubles.poll(1, TimeUnit.MINUTES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "url $STUB/",
                "url http://rates.example.test/",
                "url https://rates.example.test/",
                "client https://RATES.example.test/",
                "url http://localhost:$MAPPED/",
                "url https://127.0.0.1:$MAPPED/"
            })
    void aGivenOrFixedAddressLeadsToTheWire(String how) {
        assertThat(dial(how.replace("$MAPPED", String.valueOf(mapped.getLocalPort()))))
                .isEqualTo("from the stub");
    }

    @Test
    void aServiceMayConnectToItself() {
        assertThat(dial("itself")).isEqualTo("done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"socket", "channel", "async"})
    void aConnectionToAnotherPortOfLoopbackNeverArrives(String how) throws Exception {
        try (ServerSocketChannel decoy = ServerSocketChannel.open().bind(Ports.loopback(0))) {
            int port = decoy.socket().getLocalPort();

            assertThat(dial(how + " 127.0.0.1 " + port)).contains("ConnectException");

            assertThat(nextTrouble()).contains("dialer went around the wire", "127.0.0.1:" + port + caller());
            decoy.configureBlocking(false);
            assertThat(decoy.accept()).isNull();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"datagram", "connected-datagram"})
    void norDoesADatagram(String how) throws Exception {
        try (DatagramChannel decoy = DatagramChannel.open().bind(Ports.loopback(0))) {
            int port = decoy.socket().getLocalPort();

            dial(how + " 127.0.0.1 " + port);

            assertThat(nextTrouble()).contains("127.0.0.1:" + port + " (UDP)" + caller());
            decoy.configureBlocking(false);
            assertThat(decoy.receive(ByteBuffer.allocate(1))).isNull();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"backup.example.test", "rates.example.test"})
    void aHostIsNamedWithThePortThatLeadsNowhere(String host) throws Exception {
        try (ServerSocketChannel decoy = ServerSocketChannel.open().bind(Ports.loopback(0))) {
            int port = decoy.socket().getLocalPort();

            assertThat(dial("socket " + host + " " + port)).contains("ConnectException");

            assertThat(nextTrouble()).contains(host + ":" + port + caller());
        }
    }

    @Test
    void aLookupAloneIsAnsweredOnTheSpotAndIsNoOffence() {
        assertThat(dial("lookup backup.example.test")).startsWith("198.18.");
    }

    @Test
    void aRestartKeepsTheRoutes() {
        dialer.node().kill();
        assertThat(dial("itself")).isNotEqualTo("done");
        dialer.node().start();

        assertThat(dial("url http://rates.example.test/")).isEqualTo("from the stub");
    }

    @Override
    public Interceptor watch(String service, String instance, @Nullable ServerDefinition server) {
        return new Interceptor() {
            @Override
            public Interception intercept(Exchange exchange) {
                return Interception.NONE;
            }

            @Override
            public void unreadable(String reason) {
                troubles.add(reason);
            }
        };
    }

    @Override
    public void exitedUnasked(Node node, String endOfLog) {
        troubles.add(node + " exited" + endOfLog);
    }

    @Override
    public void moneyMoved(LongFunction<Event.Money> entryAt) {}

    @Override
    public void networkUnseen(String service, boolean closed, String why) {
        unseen.add(why);
    }

    @Override
    public void keepsRealTime(String reason) {}

    @Override
    public void trouble(String reason) {
        troubles.add(reason);
    }

    @Override
    public void fail(RunFailure failure) {}
}
