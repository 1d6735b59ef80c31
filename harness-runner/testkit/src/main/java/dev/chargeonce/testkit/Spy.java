package dev.chargeonce.testkit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An interceptor that keeps what it sees, and gives the next exchange of one kind the fates that a test sets. */
public final class Spy implements Interceptor {

    public record Seen(StepKind kind, String subject, Set<String> ids, StepResult result) {}

    public record Ran(TableAccess access, Set<String> ids, Set<String> idsOfTransaction) {}

    public final List<Seen> seen = new CopyOnWriteArrayList<>();
    public final List<Message> committedUnseen = new CopyOnWriteArrayList<>();
    public final List<String> unreadable = new CopyOnWriteArrayList<>();
    public final CompletableFuture<Exchange> struck = new CompletableFuture<>();
    /** The statements that were offered, and those of them whose callers got the error that a test set. */
    public final List<Ran> ran = new CopyOnWriteArrayList<>();

    public final List<String> failed = new CopyOnWriteArrayList<>();
    private final Map<String, String> errorOfStatement = new ConcurrentHashMap<>();
    private volatile @Nullable StepKind armedKind;
    private volatile CompletionStage<Fate> requestFate = completedFuture(Fate.PASS);
    private volatile CompletionStage<Fate> replyFate = completedFuture(Fate.PASS);

    public void arm(StepKind kind, CompletionStage<Fate> request, CompletionStage<Fate> reply) {
        requestFate = request;
        replyFate = reply;
        armedKind = kind;
    }

    public void arm(StepKind kind, Fate request, Fate reply) {
        arm(kind, completedFuture(request), completedFuture(reply));
    }

    /** The next statement of this name is to fail. */
    public void fail(String subject, String code) {
        errorOfStatement.put(subject, code);
    }

    /** Waits until this many steps have ended. */
    public List<Seen> awaitSeen(int count) {
        Soon.until(() -> seen.size() >= count);
        return seen;
    }

    /** Waits until the armed exchange has come. */
    public Exchange awaitStruck() {
        Soon.until(struck::isDone);
        return struck.join();
    }

    @Override
    public Interception intercept(Exchange exchange) {
        boolean strikes = exchange.messages().get(0).kind() == armedKind && struck.complete(exchange);
        return new Interception() {
            @Override
            public CompletionStage<Fate> request() {
                return strikes ? requestFate : completedFuture(Fate.PASS);
            }

            @Override
            public CompletionStage<Fate> reply(StepResult result, Set<String> replyIds) {
                for (Message message : exchange.messages()) {
                    seen.add(new Seen(
                            message.kind(),
                            message.subject(),
                            Stream.concat(message.ids().stream(), replyIds.stream())
                                    .collect(toSet()),
                            result));
                }
                return strikes ? replyFate : completedFuture(Fate.PASS);
            }

            @Override
            public void endedWithoutReply(StepResult result) {
                exchange.messages()
                        .forEach(message ->
                                seen.add(new Seen(message.kind(), message.subject(), message.ids(), result)));
            }

            @Override
            public void changedNothing() {}
        };
    }

    @Override
    public Optional<StatementFailure> running(
            TableAccess statement, Set<String> ids, Supplier<Set<String>> idsOfTransaction) {
        ran.add(new Ran(statement, Set.copyOf(ids), Set.copyOf(idsOfTransaction.get())));
        return Optional.ofNullable(errorOfStatement.remove(statement.subject()))
                .map(code -> new StatementFailure(code, () -> failed.add(statement.subject())));
    }

    @Override
    public void committedUnseen(Message commit) {
        committedUnseen.add(commit);
    }

    @Override
    public void unreadable(String reason) {
        unreadable.add(reason);
    }
}
