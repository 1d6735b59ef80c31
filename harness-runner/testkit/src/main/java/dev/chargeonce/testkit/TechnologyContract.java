package dev.chargeonce.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.api.bus.Bus;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.step.BrokerRecord;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.runtime.RuntimeKind;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.runtime.node.StackSettings;
import dev.chargeonce.runtime.node.Waiting;
import dev.chargeonce.runtime.stack.Stack;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.technology.Technology;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every {@link Technology} must do. Two of its servers start together in one stack. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class TechnologyContract {
    /** A server, with what a service that reaches it through a link is told. */
    public record Reached(ServerAdapter adapter, Map<String, String> placeholders) {
        public String placeholder(String name) {
            return requireNonNull(placeholders.get(name), name);
        }
    }

    private final TestLinks links = new TestLinks();
    private final List<Node> exitedUnasked = new CopyOnWriteArrayList<>();
    private final List<ServerAdapter> opened = new ArrayList<>();
    private final List<Reached> started = new ArrayList<>();
    private final Set<ProcessHandle> processesBefore =
            ProcessHandle.current().children().collect(toSet());
    private @Nullable Stack stack;

    protected abstract Technology technology();

    /** Stores a UUID as a service would, by the placeholders. */
    protected abstract void write(Reached server, String id) throws Exception;

    /** Asks the server in the same way. Something has been written to it before. */
    protected abstract boolean has(Reached server, String id) throws Exception;

    protected RuntimeKind runtime() {
        return RuntimeKind.LOCAL;
    }

    /** The user's own for the {@link #second} server. */
    protected Map<String, String> settings() {
        return Map.of();
    }

    protected final Reached first() {
        return started.get(0);
    }

    protected final Reached second() {
        return started.get(1);
    }

    /** Makes one more server in the stack, not yet started. */
    protected final ServerAdapter open(String name, @Nullable String image, Map<String, String> settings) {
        ServerDefinition usual = TestServer.definition(technology(), settings);
        CompletableFuture<ServerAdapter> adapter = new CompletableFuture<>();
        adapter.complete(technology()
                .open(new ServerSetup(
                        new ServerDefinition(name, usual.kind(), usual.place(), image, settings, usual.databases()),
                        requireNonNull(stack),
                        new KnownDatabases(),
                        protocol -> links.link(
                                () -> adapter.join().node().address(), protocol, "the harness", new Spy()))));
        opened.add(adapter.join());
        return adapter.join();
    }

    private @Nullable String database() {
        return technology().kind().role() == ServerRole.DATABASE ? TestServer.DATABASE : null;
    }

    @BeforeAll
    protected void startTwoServers() {
        stack = runtime()
                .open(new StackSettings(Path.of("target", "server-logs").toAbsolutePath(), exitedUnasked::add));
        List<ServerAdapter> servers = List.of(open("first", null, Map.of()), open("second", null, settings()));
        servers.stream()
                .map(server -> CompletableFuture.runAsync(server.node()::start, Waiting::inBackground))
                .toList()
                .forEach(CompletableFuture::join);
        for (ServerAdapter server : servers) {
            server.prepare();
            InetSocketAddress link = links.link(server.node()::address, server.protocol(), "service", new Spy());
            started.add(new Reached(server, server.placeholders(link, database())));
        }
    }

    @AfterAll
    protected void closeAndFindNothingLeft() {
        List<ProcessHandle> processes = ProcessHandle.current()
                .children()
                .filter(child -> !processesBefore.contains(child))
                .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
                .toList();
        opened.forEach(ServerAdapter::close);
        links.close();
        requireNonNull(stack).close();

        assertThat(exitedUnasked).isEmpty();
        assertThat(processes).allMatch(process -> process.info().command().isEmpty());
        assertThat(started).extracting(server -> server.adapter().node()).allSatisfy(node -> {
            assertThat(node.running()).isFalse();
            assertThatThrownBy(() -> Probe.connect(node.address()).close()).isInstanceOf(ConnectException.class);
        });
    }

    @Test
    protected void aServerHasThePartsOfItsRoleBeforeItStarts() {
        ServerAdapter unstarted = open("unstarted", null, Map.of());
        boolean isBroker = technology().kind().role() == ServerRole.BROKER;

        assertThat(unstarted.node().name()).isEqualTo("unstarted");
        assertThat(unstarted.node().running()).isFalse();
        assertThat(unstarted.bus().isPresent()).isEqualTo(isBroker);
        assertThat(unstarted.store().isEmpty()).isEqualTo(isBroker);
        assertThat(technology().kind().querySyntax().isEmpty()).isEqualTo(isBroker);
        unstarted
                .bus()
                .ifPresent(
                        bus -> assertThat(bus.consumersOf("service").groups()).isEmpty());
    }

    @Test
    protected void itGivesEveryPlaceholderAndNoneThatLeadsPastTheLink() {
        ServerAdapter server = first().adapter();
        Map<String, String> values =
                server.placeholders(InetSocketAddress.createUnresolved("the-link", 12345), database());

        assertThat(values).containsOnlyKeys(technology().kind().placeholders());
        assertThat(String.join(" ", values.values()))
                .contains("the-link", "12345")
                .doesNotContain(server.node().address().getHostString());
        assertThat(server.url(database())).containsPattern(":\\d+");
    }

    @Test
    protected void itHasAPassingAndALastingErrorAndNamesAnUnknownOne() {
        ErrorCodes errors = technology().kind().errors();
        List<StepKind> steps = switch (technology().kind().role()) {
            case DATABASE -> List.of(StepKind.COMMIT, StepKind.STATEMENT);
            case KEY_VALUE -> List.of(StepKind.COMMAND);
            case BROKER -> List.of(StepKind.PRODUCE, StepKind.OFFSET_COMMIT, StepKind.TRANSACTION_COMMIT);
        };

        for (StepKind step : steps) {
            String passing = errors.find(step, ErrorCodes.PASSING).orElseThrow();
            String lasting = errors.find(step, ErrorCodes.LASTING).orElseThrow();
            assertThat(passing).isNotEqualTo(lasting);
            assertThat(errors.find(step, passing)).contains(passing);
            assertThat(errors.find(step, lasting)).contains(lasting);
            assertThat(errors.find(step, "no such error!")).isEmpty();
        }
        assertThat(errors.complaintAbout("no such error!")).containsIgnoringCase("no such error!");
    }

    @Test
    protected void twoServersKeepTheirDataApart() throws Exception {
        String one = UUID.randomUUID().toString();
        String other = UUID.randomUUID().toString();
        write(first(), one);
        write(second(), other);

        assertThat(has(second(), other)).isTrue();
        assertThat(has(second(), one)).isFalse();
        assertThat(has(first(), other)).isFalse();
    }

    @Test
    protected void aKilledServerComesBackWithItsDataAtItsAddress() throws Exception {
        ServerAdapter server = first().adapter();
        InetSocketAddress address = server.node().address();
        String id = UUID.randomUUID().toString();
        write(first(), id);
        assertThat(has(first(), id)).isTrue();
        server.store().ifPresent(Store::save);

        server.node().kill();
        assertThat(server.node().running()).isFalse();
        assertThat(second().adapter().node().running()).isTrue();
        server.node().start();
        server.reconnect();

        assertThat(server.node().address()).isEqualTo(address);
        assertThat(has(first(), id)).isTrue();
        server.bus().ifPresent(TechnologyContract::assertWorks);
    }

    private static void assertWorks(Bus bus) {
        List<Bus.Publication> read = new ArrayList<>();
        bus.publish(new BrokerRecord("after-restart", BrokerRecord.ANY_PARTITION, null, null, List.of()));
        bus.read("after-restart"::equals, read::add);
        assertThat(read).hasSize(1);
    }
}
