package dev.chargeonce.testkit.fake;

import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.store.Database;
import dev.chargeonce.api.store.QuerySyntax;
import dev.chargeonce.api.store.Store;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Writes;
import dev.chargeonce.runtime.node.Probe;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.stack.ServerSpec;
import dev.chargeonce.technology.ServerAdapter;
import dev.chargeonce.technology.ServerSetup;
import dev.chargeonce.technology.Technology;
import dev.chargeonce.wire.Protocol;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server that runs inside this JVM, as a node of a local stack. A request is one query in its store's syntax, sent as
 * a line of {@link FakeProtocol}, and it runs in the server's first database.
 */
public final class FakeTechnology implements Technology {
    /** Its store is a {@link FakeStore}. */
    public static final FakeTechnology DATABASE = new FakeTechnology(
            "fakedb", ServerRole.DATABASE, FakeStore.SYNTAX, FakeStore::new, FakeTechnology::commitIn);

    /** Its store is a {@link FakeKeyValueStore}. */
    public static final FakeTechnology KEY_VALUE = new FakeTechnology(
            "fakekv",
            ServerRole.KEY_VALUE,
            FakeKeyValueStore.SYNTAX,
            FakeKeyValueStore::new,
            FakeTechnology::commandIn);

    private static final Pattern WRITE = Pattern.compile("(insert|update|delete)(?: into| from)? (\\w+)");
    private static final Pattern COMMAND = Pattern.compile("(set|lease) (\\S+)");

    private final ServerKind kind;
    private final QuerySyntax syntax;
    private final Function<String, CrashingStore> newStore;
    private final Protocol protocol;

    private FakeTechnology(
            String name,
            ServerRole role,
            QuerySyntax syntax,
            Function<String, CrashingStore> newStore,
            Function<String, Optional<Message>> stepOf) {
        this.kind = new ServerKind(name, role, List.of("host", "port"), new Errors(), Optional.of(syntax));
        this.syntax = syntax;
        this.newStore = newStore;
        this.protocol = new FakeProtocol(stepOf);
    }

    private static Optional<Message> commitIn(String line) {
        return Optional.of(WRITE.matcher(line))
                .filter(Matcher::lookingAt)
                .map(write -> Message.commit(Set.of(new Writes.Write(write.group(1), write.group(2))), Ids.in(line)));
    }

    private static Optional<Message> commandIn(String line) {
        return Optional.of(COMMAND.matcher(line))
                .filter(Matcher::lookingAt)
                .map(command -> Message.command(
                        command.group(1),
                        Ids.in(line),
                        command.group(1).equals("lease") ? List.of(command.group(2)) : List.of()));
    }

    @Override
    public ServerKind kind() {
        return kind;
    }

    /** The same for all its servers. */
    public Protocol protocol() {
        return protocol;
    }

    @Override
    public ServerAdapter open(ServerSetup setup) {
        ServerDefinition definition = setup.definition();
        CrashingStore store = newStore.apply(definition.name());
        store.crash();
        Database first = new Database(
                definition.name(), definition.databases().stream().findFirst().orElse(definition.name()));
        Function<String, ?> run = line -> store.query(syntax.parse("a client", first, line), Map.of());
        ServerSpec spec = new ServerSpec(
                definition.name(),
                Probe.service(null),
                host -> {
                    InetSocketAddress address = host.ports().reserve();
                    return log -> new FakeServer(address, store, run);
                },
                new ServerSpec.Image(kind.name(), 0, (image, address) -> {
                    throw new StackException(kind.name() + " has no image");
                }));
        return new Adapter(setup.stack().server(spec), protocol, Optional.of(store));
    }

    private record Adapter(Node node, Protocol protocol, Optional<Store> store) implements ServerAdapter {
        /** A database comes into being when it is first used. */
        @Override
        public void prepare() {}

        /** The store is reached with no connection. */
        @Override
        public void reconnect() {}

        @Override
        public Map<String, String> placeholders(InetSocketAddress address, @Nullable String database) {
            return Map.of("host", address.getHostString(), "port", String.valueOf(address.getPort()));
        }

        @Override
        public String url(@Nullable String database) {
            return "lines://" + Probe.authority(node.address());
        }

        @Override
        public void close() {}
    }

    private static final class Errors implements ErrorCodes {
        private static final Map<String, String> CODES =
                Map.of(PASSING, "BUSY", "BUSY", "BUSY", LASTING, "FULL", "FULL", "FULL", READ_ONLY, "STANDBY");

        @Override
        public Optional<String> find(StepKind step, String typed) {
            return Optional.ofNullable(CODES.get(typed));
        }

        @Override
        public String complaintAbout(String typed) {
            return "expected BUSY or FULL, not '" + typed + "'";
        }
    }
}
