package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.stack.Server;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.history.StepKind;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Has databases refuse some statements for a time. It is in force at once, and so also for the step that sets it off. */
abstract class OutageStrike implements Strike {
    protected final ArmedFault armed;
    private final Peer database;
    private final String code;

    OutageStrike(ArmedFault armed, Peer database, String code) {
        this.armed = armed;
        this.database = database;
        this.code = code;
    }

    /** Imposes the outage. {@code errors} has the error that it gives, by the name of each server that it strikes. */
    abstract void begin(@Nullable LiveStep step, Map<String, String> errors);

    @Override
    public final CompletionStage<Fate> onRequest(LiveStep step) {
        Optional<SharedOutages> shared =
                armed.sharedOutages().filter(any -> step.name().kind() != StepKind.STATEMENT);
        if (shared.isEmpty()) {
            beginIfPossible(step);
            return completedFuture(Fate.PASS);
        }
        return shared.get().join(armed, step, new StackFault() {
            @Override
            public void inflict(Target target, Consumer<String> begun) {
                beginIfPossible(step);
            }

            /** Each key imposes the outage for itself, and so learns by itself whether it has fired. */
            @Override
            public String victim(Target target) {
                return armed.key().toString();
            }
        });
    }

    @Override
    public final CompletableFuture<?> withoutStep(Target target) {
        beginIfPossible(null);
        return completedFuture(true);
    }

    private void beginIfPossible(@Nullable LiveStep step) {
        Map<String, String> errors = new TreeMap<>();
        for (Server server : armed.stack().servers().all()) {
            if (server.role() == ServerRole.DATABASE && database.includes(server.name(), server.role())) {
                Optional<String> own = server.definition().kind().errors().find(StepKind.STATEMENT, code);
                if (own.isEmpty()) {
                    armed.stack()
                            .recorder()
                            .trouble(armed.fault().kind() + " did not strike, as " + server.name() + " has no error '"
                                    + code + "'. Name a 'node', or ask for 'passing' or 'lasting'");
                    return;
                }
                errors.put(server.name(), own.get());
            }
        }
        if (!errors.isEmpty()) {
            begin(step, errors);
        }
    }

    /** {@code refused} is told of each error that a caller has got. */
    final void impose(Map<String, String> errors, Predicate<TableAccess> strikes, Consumer<String> refused) {
        Runnable end = armed.stack()
                .tracker()
                .impose((server, access) -> Optional.ofNullable(errors.get(server.name()))
                        .filter(any -> strikes.test(access))
                        .map(error -> new StatementFailure(error, () -> refused.accept(error))));
        var unused = armed.inBackground(() -> {
            try {
                armed.stack().background().letPass(length());
            } finally {
                end.run();
            }
        });
    }

    final Duration length() {
        return requireNonNull(armed.fault().hold().length());
    }
}
