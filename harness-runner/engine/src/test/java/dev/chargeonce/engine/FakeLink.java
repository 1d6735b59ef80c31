package dev.chargeonce.engine;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.Unreachable;
import dev.chargeonce.api.stack.NetworkLink;
import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.fault.Direction;
import dev.chargeonce.history.Ids;
import dev.chargeonce.history.StepResult;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Carries one instance's steps to one peer, as the wire would. Any fault of the link loses all that is sent. */
final class FakeLink implements NetworkLink {
    private final String name;
    private final String peer;
    private final Clock clock;
    private final Interceptor interceptor;
    private int faults;
    private boolean used;

    FakeLink(String instance, String peer, Clock clock, Interceptor interceptor) {
        this.name = instance + "-" + peer;
        this.peer = peer;
        this.clock = clock;
        this.interceptor = interceptor;
    }

    /** Returns the peer's answer, unless it was lost or refused or the caller had gone by then. */
    Optional<String> send(Message message, CompletableFuture<Void> callerGone, Supplier<String> server) {
        used = true;
        if (faults > 0) {
            return Optional.empty();
        }
        Interception step = interceptor.intercept(new Exchange(List.of(message), callerGone, 0, 0));
        CompletableFuture<Optional<String>> answer = clock.start(() -> carry(step, server));
        clock.await(CompletableFuture.anyOf(answer, callerGone));
        return answer.getNow(Optional.empty());
    }

    /** Returns whether the statement may run. */
    boolean lets(TableAccess statement, String key) {
        Optional<StatementFailure> failure = interceptor.running(statement, Set.of(key), Set::of);
        failure.ifPresent(error -> error.raised().run());
        return failure.isEmpty();
    }

    private Optional<String> carry(Interception step, Supplier<String> server) {
        Fate fate = clock.await(step.request().toCompletableFuture());
        if (fate instanceof Fate.Cut || fate instanceof Fate.Refuse) {
            step.endedWithoutReply(StepResult.DROPPED);
            return Optional.empty();
        }
        clock.await(clock.after(Duration.ofMillis(1)));
        String answer;
        try {
            answer = server.get();
            answer = fate instanceof Fate.Twice ? server.get() : answer;
        } catch (Unreachable | FakeProcess.Killed | FakeShop.StepFailed e) {
            step.endedWithoutReply(StepResult.UNKNOWN);
            return Optional.empty();
        }
        Fate ofReply = clock.await(step.reply(StepResult.DONE, Ids.in(answer)).toCompletableFuture());
        return Optional.of(answer).filter(any -> ofReply instanceof Fate.Pass);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String peer() {
        return peer;
    }

    @Override
    public InetSocketAddress address() {
        return InetSocketAddress.createUnresolved(name, 1);
    }

    @Override
    public boolean hasCarriedBytes() {
        return used;
    }

    @Override
    public Runnable partition(Direction direction, boolean holdBytes) {
        return cut();
    }

    @Override
    public Runnable cut() {
        faults++;
        return () -> faults--;
    }

    @Override
    public Runnable addToxic(String type, Direction direction, Map<String, Long> attributes) {
        return cut();
    }
}
