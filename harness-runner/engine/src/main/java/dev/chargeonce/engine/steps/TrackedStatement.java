package dev.chargeonce.engine.steps;

import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.runfolder.Recorder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * One SQL statement, which is offered to the faults of its keys and to any outage. Nothing holds a statement, so its
 * fate is known at once. Only one that was struck goes into the history.
 */
final class TrackedStatement {
    private final Tracker tracker;
    private final Recorder recorder;
    private final Tracker.Source source;
    private final TableAccess access;
    private final List<LiveStep> steps = new ArrayList<>();

    TrackedStatement(Tracker tracker, Recorder recorder, Tracker.Source source, TableAccess access) {
        this.tracker = tracker;
        this.recorder = recorder;
        this.source = source;
        this.access = access;
    }

    /** A batch runs a statement for each of its rows, so the transaction says whose it is only if its own ids do not. */
    Optional<StatementFailure> offer(Set<String> ownIds, Supplier<Set<String>> idsOfTransaction) {
        tracker.used(source.service(), access.tables());
        attribute(tracker.namesAKey(ownIds) ? ownIds : idsOfTransaction.get());
        List<StepFaults.Applied> applied = steps.stream()
                .flatMap(step -> tracker.faults().applyTo(step).stream())
                .toList();
        Fate fate = applied.stream()
                .map(fault -> fault.onRequest().toCompletableFuture().getNow(Fate.PASS))
                .reduce(Fate.PASS, Fate::combine);
        Optional<StatementFailure> failure = fate instanceof Fate.Refuse refusal
                ? Optional.of(new StatementFailure(
                        refusal.code(), () -> applied.forEach(fault -> fault.onReply(StepResult.FAILED))))
                : tracker.refusalOf(source, access);
        return failure.map(error -> new StatementFailure(error.code(), () -> {
            record();
            error.raised().run();
        }));
    }

    private void attribute(Set<String> ids) {
        Set<Key> keys = tracker.keysOf(ids);
        if (keys.isEmpty()) {
            return;
        }
        StepName name = new StepName(source.service(), StepKind.STATEMENT, access.subject());
        Message message = Message.statement(access.subject(), new LinkedHashSet<>(ids));
        Exchange exchange = new Exchange(List.of(message), new CompletableFuture<>(), 0, 0);
        long number = recorder.nextStepNumber();
        long atMs = tracker.nowMs();
        int pass = tracker.gate().currentPass();
        for (Key key : keys) {
            int occurrence = tracker.ran(key, name, pass);
            steps.add(new LiveStep(
                    key,
                    number,
                    atMs,
                    pass,
                    source.instance(),
                    source.server(),
                    name,
                    occurrence,
                    message,
                    exchange,
                    true));
        }
    }

    private void record() {
        steps.forEach(tracker::statementFailed);
        steps.stream()
                .limit(1)
                .forEach(step -> recorder.record(now -> new Step(
                        step.atMs(),
                        now,
                        step.number(),
                        step.instance(),
                        step.name(),
                        Secrets.disguise(step.message().ids()),
                        StepResult.FAILED)));
    }
}
