package dev.chargeonce.engine.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.bus.Bus;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.store.Database;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.engine.observe.Queries;
import dev.chargeonce.engine.stack.Servers;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Key;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.Books;
import dev.chargeonce.system.Messaging;
import dev.chargeonce.system.OrderLookup;
import dev.chargeonce.testkit.fake.FakeClock;
import dev.chargeonce.testkit.fake.FakeStore;
import dev.chargeonce.testkit.fake.FakeTechnology;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An effect that stands under an id which the wire saw with a key, though the key has no order. */
class LeftoversTest {
    private static final Key KEY = Key.of(1);
    private static final String ORDER = "2104000017";

    private final FakeStore store = new FakeStore("fakedb");

    @TempDir
    Path folder;

    private record OnlyAStore(ServerDefinition definition, Node node, Optional<Store> store, Optional<Bus> bus)
            implements Server {
        @Override
        public void start() {}

        @Override
        public void restart() {}
    }

    private Leftovers.Found findWith(String effect) {
        store.commit("shop", "create table points (order_id number, amount number)");
        store.commit("shop", "insert into points (order_id, amount) values (" + ORDER + ", 1)");
        Query done = FakeStore.SYNTAX.parse("system.yaml:7", new Database("fakedb", "shop"), effect);
        var books = new Books(
                new OrderLookup.ByQuery(done),
                Map.of(),
                null,
                null,
                List.of(new Books.Effect(new CheckableFacts.Effect("points", false, List.of()), done, null)),
                Map.of(),
                Map.of());
        var definition =
                new ServerDefinition("fakedb", FakeTechnology.DATABASE.kind(), "", null, Map.of(), List.of("shop"));
        var servers = new Servers(List.of(new OnlyAStore(definition, null, Optional.of(store), Optional.empty())));
        Clock clock = new FakeClock();
        try (Recorder recorder = new Recorder(folder.resolve("history.jsonl"), clock)) {
            Tracker tracker = new Tracker(clock, recorder, new Messaging(List.of(), List.of(), null));
            tracker.capture(KEY, KEY.text() + " " + ORDER);
            Leftovers leftovers = new Leftovers(books, new Queries(servers, new KnownDatabases()), tracker, KEY, null);
            leftovers.ordering(Map.of("key", KEY.text()));
            return leftovers.find(List.of());
        }
    }

    @Test
    void anIdOfAnotherTypeIsPassedOver() {
        assertThat(findWith("select count(*) from points where order_id = :id").effects())
                .containsKey("points");
    }

    @Test
    void aQueryThatReallyFailsIsNotTakenForNothingFound() {
        assertThatThrownBy(() -> findWith("select count(*) from pints where order_id = :id"))
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining("system.yaml:7");
    }
}
