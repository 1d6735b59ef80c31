package dev.chargeonce.engine.steps;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Fate;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Writes;
import dev.chargeonce.runfolder.Recorder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** One exchange, from its request to its record in the history. Used only on the wire's thread. */
final class TrackedExchange implements Interception {

    private record Part(long number, StepName name, Message message, Set<String> ids, Map<Key, LiveStep> byKey) {}

    private final Tracker tracker;
    private final Recorder recorder;
    private final Tracker.Source source;
    private final Exchange exchange;
    private final long atMs;
    private final List<Part> parts = new ArrayList<>();
    private final List<StepFaults.Applied> applied = new ArrayList<>();

    TrackedExchange(Tracker tracker, Recorder recorder, Tracker.Source source, Exchange exchange) {
        this.tracker = tracker;
        this.recorder = recorder;
        this.source = source;
        this.exchange = exchange;
        this.atMs = tracker.nowMs();
        for (Message message : exchange.messages()) {
            StepName name = new StepName(source.service(), message.kind(), message.subject());
            parts.add(new Part(
                    recorder.nextStepNumber(),
                    name,
                    message,
                    new LinkedHashSet<>(message.ids()),
                    new LinkedHashMap<>()));
        }
    }

    @Override
    public CompletionStage<Fate> request() {
        parts.forEach(part -> attribute(part, true));
        if (!applied.isEmpty()) {
            tracker.mayGoUnacknowledged(liveSteps());
        }
        // Only now, as the commit may itself have set the outage off.
        CallSites sites = tracker.callSites();
        StepKind kind = parts.get(0).name.kind();
        if (sites == null || kind == StepKind.SERVE || kind == StepKind.DELIVER) {
            return decide(StepFaults.Applied::onRequest).thenApply(this::duringOutages);
        }
        // Asked first, as a fault may kill the caller.
        CompletableFuture<?> located = CompletableFuture.allOf(
                parts.stream().map(part -> locate(part, sites)).toArray(CompletableFuture<?>[]::new));
        return decide(StepFaults.Applied::onRequest)
                .thenApply(this::duringOutages)
                .thenCombine(located, (fate, any) -> fate);
    }

    private CompletableFuture<?> locate(Part part, CallSites sites) {
        if (part.ids.isEmpty()) {
            return completedFuture(true);
        }
        return sites.of(source.instance(), exchange.callerPort(), part.message).thenAccept(frames -> {
            if (!frames.isEmpty()) {
                recorder.record(now -> new Event.Located(now, part.number, source.service(), frames));
            }
        });
    }

    private Fate duringOutages(Fate fate) {
        StepName name = parts.get(0).name;
        if (name.kind() != StepKind.COMMIT || !(fate instanceof Fate.Pass)) {
            return fate;
        }
        Set<String> written = Writes.parse(name.subject()).tables();
        Optional<StatementFailure> refusal =
                tracker.refusalOf(source, new TableAccess(name.subject(), written, written));
        refusal.ifPresent(failure -> failure.raised().run());
        return refusal.<Fate>map(failure -> new Fate.Refuse(failure.code())).orElse(fate);
    }

    @Override
    public CompletionStage<Fate> reply(StepResult result, Set<String> replyIds) {
        for (Part part : parts) {
            // A statement that claims rows names its keys only in what it returns.
            if (part.ids.addAll(replyIds)) {
                attribute(part, false);
            }
        }
        record(result);
        for (LiveStep step : liveSteps()) {
            tracker.answered(step, result);
            tracker.faults().answered(step, result);
        }
        int count = liveSteps().size();
        if (count == 0 && !parts.get(0).ids.isEmpty()) {
            tracker.committedForNoKey(parts.get(0).name);
        }
        return decide(fault -> fault.onReply(result)).whenComplete((fate, failure) -> tracker.ended(count));
    }

    @Override
    public void endedWithoutReply(StepResult result) {
        record(result);
        tracker.ended(liveSteps().size());
    }

    @Override
    public void changedNothing() {
        tracker.ended(liveSteps().size());
    }

    private void attribute(Part part, boolean byRequest) {
        for (Key key : tracker.learn(part.name.kind(), part.ids)) {
            if (!part.byKey.containsKey(key)) {
                int occurrence = tracker.begin(key, part.name, part.message.record(), parts.get(0).number);
                LiveStep step = new LiveStep(
                        key,
                        part.number,
                        atMs,
                        tracker.gate().currentPass(),
                        source.instance(),
                        source.server(),
                        part.name,
                        occurrence,
                        part.message,
                        exchange,
                        byRequest);
                part.byKey.put(key, step);
                applied.addAll(tracker.faults().applyTo(step));
            }
        }
    }

    /** Several faults may strike one exchange. It waits for them all. */
    private CompletionStage<Fate> decide(Function<StepFaults.Applied, CompletionStage<Fate>> ask) {
        CompletionStage<Fate> decision = completedFuture(Fate.PASS);
        for (StepFaults.Applied fault : applied) {
            decision = decision.thenCombine(ask.apply(fault), Fate::combine);
        }
        return decision;
    }

    private List<LiveStep> liveSteps() {
        return parts.stream().flatMap(part -> part.byKey.values().stream()).toList();
    }

    private void record(StepResult result) {
        if (result != StepResult.DONE) {
            tracker.mayGoUnacknowledged(liveSteps());
        }
        parts.forEach(part -> recorder.record(now ->
                new Step(atMs, now, part.number, source.instance(), part.name, Secrets.disguise(part.ids), result)));
    }
}
