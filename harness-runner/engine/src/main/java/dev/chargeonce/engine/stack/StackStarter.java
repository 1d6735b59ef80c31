package dev.chargeonce.engine.stack;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.stack.Node;
import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.stack.Testbed;
import dev.chargeonce.api.stack.TestbedListener;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.store.TransactionLog;
import dev.chargeonce.engine.steps.Tracker;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.history.Event;
import dev.chargeonce.runfolder.LogFolder;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.SystemFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Starts a system, as much of it at once as its parts allow. */
public record StackStarter(
        SystemFile system,
        Testbed.Factory testbeds,
        Clock clock,
        Recorder recorder,
        LogFolder logs,
        KnownDatabases known) {

    /** Returns when all is ready. A failure leaves nothing running. */
    public RunningStack start() {
        Background background = new Background(clock);
        Tracker tracker = new Tracker(clock, recorder, system.messaging());
        CompletableFuture<Restarts> restarts = new CompletableFuture<>();
        Testbed testbed = testbeds.open(new Listener(tracker, recorder, background, restarts), known);
        Servers servers = new Servers(testbed.servers());
        Fleet fleet = new Fleet(system, testbed, servers, background, recorder, logs);
        restarts.complete(
                new Restarts(fleet, background, recorder, system.timers().settles()));
        var stack = new RunningStack(system, recorder, background, tracker, testbed, servers, fleet, restarts.join());
        try {
            startParts(stack);
            return stack;
        } catch (RuntimeException e) {
            stack.close();
            throw e;
        }
    }

    private void startParts(RunningStack stack) {
        Background background = stack.background();
        List<CompletableFuture<?>> beforeServices = new ArrayList<>();
        List<CompletableFuture<?>> besideServices = new ArrayList<>();
        for (Server server : stack.testbed().servers()) {
            // A service that finds no database gives up, while a broker's clients wait for it.
            boolean mayComeLater = server.role() == ServerRole.BROKER
                    && system.surroundings().topics().isEmpty();
            (mayComeLater ? besideServices : beforeServices).add(background.run(() -> start(server)));
        }
        stack.testbed().dependencies().forEach(node -> beforeServices.add(background.run(node::start)));
        system.services()
                .forEach(service -> IntStream.range(0, service.instances())
                        .forEach(any -> stack.testbed().addInstance(service.name())));
        background.await(beforeServices);

        stack.fleet().all().forEach(instance -> besideServices.add(background.run(instance.node()::start)));
        besideServices.add(background.run(stack.testbed()::gateway));
        background.await(besideServices);
        stack.fleet().awaitConsumers();
        stack.fleet().requireNoWayAroundTheWire();
    }

    private void start(Server server) {
        server.start();
        server.bus().ifPresent(bus -> bus.createTopics(system.surroundings().topics()));
        server.store().ifPresent(store -> {
            system.services().stream()
                    .filter(service -> server.role() == ServerRole.DATABASE
                            && service.servers().contains(server.name()))
                    .flatMap(service -> service.sqlFiles().stream()
                            .map(file -> Map.entry(requireNonNull(service.database()), file)))
                    .distinct()
                    .forEach(file -> store.runScript(file.getValue().toString(), file.getKey(), read(file.getValue())));
            store.log().ifPresent(TransactionLog::begin);
        });
    }

    private static String read(Path file) {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new RunFailure(file + " cannot be read as UTF-8 text: " + e, e);
        }
    }

    private record Listener(
            Tracker tracker, Recorder recorder, Background background, CompletableFuture<Restarts> restarts)
            implements TestbedListener {
        @Override
        public Interceptor watch(String service, String instance, @Nullable ServerDefinition server) {
            return tracker.watch(service, instance, server);
        }

        @Override
        public void exitedUnasked(Node node, String endOfLog) {
            restarts.join().exited(node, endOfLog);
        }

        @Override
        public void moneyMoved(LongFunction<Event.Money> entryAt) {
            recorder.record(entryAt::apply);
            tracker.moneyMoved(entryAt.apply(background.clock().nowMs()));
        }

        @Override
        public void networkUnseen(String service, boolean closed, String why) {
            recorder.record(now -> new Event.NetworkUnseen(now, service, closed, why));
        }

        @Override
        public void keepsRealTime(String why) {
            recorder.record(now -> new Event.ClockUsed(now, why));
        }

        @Override
        public void trouble(String reason) {
            recorder.trouble(reason);
        }

        @Override
        public void fail(RunFailure failure) {
            background.fail(failure);
        }
    }
}
