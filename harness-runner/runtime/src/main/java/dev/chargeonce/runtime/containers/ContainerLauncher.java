package dev.chargeonce.runtime.containers;

import dev.chargeonce.runtime.node.Incarnation;
import dev.chargeonce.runtime.node.Launcher;
import dev.chargeonce.runtime.node.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates a node's container at the first launch, and starts that same container at each. */
final class ContainerLauncher implements Launcher {
    private final Recipe recipe;
    private final Consumer<Container> whenStarted;
    private final Runnable whenReady;
    private final InetSocketAddress refusing;
    private @Nullable Created created;

    interface Recipe {
        Created create() throws IOException;
    }

    /** {@code wasStarted} if it got its first start as it was created. */
    record Created(Container container, InetSocketAddress address, Hooks hooks, boolean wasStarted) {
        static Created stopped(Container container, InetSocketAddress address) {
            return new Created(container, address, new Hooks() {}, false);
        }

        static Created running(Container container, InetSocketAddress address) {
            return new Created(container, address, new Hooks() {}, true);
        }

        Created with(Hooks other) {
            return new Created(container, address, other, wasStarted);
        }
    }

    /** What a node does to its container while that is stopped. */
    interface Hooks {
        default void beforeStart() throws IOException {}

        default void afterServing() {}

        default boolean giveUpProbe(Container container) throws IOException {
            return false;
        }

        default boolean dropArchiveIfCrashed(int exitStatus) {
            return false;
        }
    }

    /** The refusing address stands for the node while it is down, when its own address would be silent for seconds */
    ContainerLauncher(InetSocketAddress refusing, Recipe recipe, Consumer<Container> whenStarted, Runnable whenReady) {
        this.whenReady = whenReady;
        this.whenStarted = whenStarted;
        this.recipe = recipe;
        this.refusing = refusing;
    }

    @Override
    public Incarnation launch(Path log) throws IOException {
        boolean runs = false;
        if (created == null) {
            created = recipe.create();
            runs = created.wasStarted();
        }
        created.hooks().beforeStart();
        Container container = created.container();
        Started started = new Started(created, runs ? container.follow(log) : container.start(log));
        whenStarted.accept(container);
        return started;
    }

    @Override
    public boolean giveUpProbe() {
        try {
            return created != null && created.hooks().giveUpProbe(created.container());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Started implements Incarnation {
        private volatile @Nullable OptionalLong processId;
        private final Created node;
        private final CompletableFuture<Integer> exit;
        private volatile boolean wasReady;
        private volatile boolean dying;

        Started(Created node, CompletableFuture<Integer> exit) {
            this.node = node;
            this.exit = exit;
        }

        @Override
        public InetSocketAddress address() {
            return dying || exit.isDone() ? refusing : node.address();
        }

        @Override
        public CompletableFuture<Integer> exit() {
            return exit;
        }

        @Override
        public OptionalLong processId() {
            OptionalLong known = processId;
            if (known == null) {
                known = node.container().processId();
                processId = known;
            }
            return known;
        }

        @Override
        public void becameReady() {
            wasReady = true;
            whenReady.run();
        }

        @Override
        public boolean dropArchiveIfCrashed() {
            return node.hooks().dropArchiveIfCrashed(exit.join());
        }

        @Override
        public void kill() {
            dying = true;
            if (!exit.isDone()) {
                node.container().kill();
                Waiting.result("Killing the container", Engine.CALL_LIMIT, exit);
            }
            if (wasReady) {
                node.hooks().afterServing();
            }
        }

        @Override
        public void pause() {
            node.container().pause();
        }

        @Override
        public void resume() {
            node.container().resume();
        }
    }
}
