package dev.chargeonce.engine.steps;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.chargeonce.api.Clock;
import dev.chargeonce.api.server.ServerDefinition;
import dev.chargeonce.api.step.BrokerRecord;
import dev.chargeonce.api.step.Exchange;
import dev.chargeonce.api.step.Interception;
import dev.chargeonce.api.step.Interceptor;
import dev.chargeonce.api.step.Message;
import dev.chargeonce.api.step.StatementFailure;
import dev.chargeonce.api.step.TableAccess;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Captured;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.StackStarted;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Lineage;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.system.Messaging;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each step on the wire of one stack its keys and its occurrence, offers it to the armed faults, and records it. */
public final class Tracker {
    /** Beyond this, a step is one turn of a loop, such as the claim of a row that cannot be sent. */
    private static final int MOST_OCCURRENCES_THAT_ARE_NEWS = 6;

    /** People rarely write a higher limit on tries than this. */
    private static final int MOST_TRIES_OF_A_LIMIT = 100;

    private final Recorder recorder;
    private final Messaging messaging;
    private final Set<String> outboxTables;
    private final RelayGate gate;
    private final Clock clock;
    private final Lineage lineage = new Lineage();
    private final Set<Key> unrefunded = new HashSet<>();
    private final Map<Key, KeySteps> stepsByKey = new HashMap<>();
    private final Set<Key> racing = new HashSet<>();
    private final Map<String, Set<String>> tablesByService = new TreeMap<>();
    private final List<DatabaseOutage> outages = new CopyOnWriteArrayList<>();
    private volatile StepFaults faults = StepFaults.NONE;
    private volatile @Nullable CallSites callSites;
    private boolean settingUp = true;

    private long keyedSteps;
    private int inFlight;
    private long lastStepMs;
    private long lastMovementMs;

    /**
     * What the wire has seen of steps that have a key. Others, such as a scheduler's lock, go on for ever.
     *
     * @param lastMovementMs when a step last came that was new for its key
     */
    public record Activity(long steps, int inFlight, long lastStepMs, long lastMovementMs) {}

    /** Who speaks on a link, and to which server. */
    record Source(String service, String instance, @Nullable ServerDefinition server) {}

    public Tracker(Clock clock, Recorder recorder, Messaging messaging) {
        this.clock = clock;
        this.gate = new RelayGate(clock);
        this.messaging = messaging;
        this.recorder = recorder;
        this.outboxTables = messaging.outboxTables();
        recorder.record(StackStarted::new);
    }

    public Interceptor watch(String service, String instance, @Nullable ServerDefinition server) {
        Source source = new Source(service, instance, server);
        return new Interceptor() {
            @Override
            public Interception intercept(Exchange exchange) {
                return new TrackedExchange(Tracker.this, recorder, source, exchange);
            }

            @Override
            public CompletionStage<?> looking(Set<String> tables, Set<String> ids) {
                boolean polling = gate.guardsAny(tables) && !namesAKey(ids);
                return polling ? gate.admit(service) : completedFuture(true);
            }

            @Override
            public Optional<StatementFailure> running(
                    TableAccess statement, Set<String> ids, Supplier<Set<String>> idsOfTransaction) {
                return new TrackedStatement(Tracker.this, recorder, source, statement).offer(ids, idsOfTransaction);
            }

            @Override
            public void committedUnseen(Message commit) {
                learn(commit.kind(), commit.ids());
                long number = recorder.nextStepNumber();
                StepName name = new StepName(service, commit.kind(), commit.subject());
                recorder.record(now -> new Event.Step(
                        now, now, number, instance, name, Secrets.disguise(commit.ids()), StepResult.DONE));
            }

            @Override
            public void unreadable(String reason) {
                recorder.trouble("a connection of " + instance + " was " + reason);
            }
        };
    }

    public synchronized void open(KeyOpened opened) {
        settingUp = false;
        lineage.open(opened.key());
        recorder.record(now -> opened);
    }

    public synchronized void capture(Key key, String value) {
        lineage.capture(key, value).forEach(id -> recorder.record(now -> new Captured(now, key, Secrets.disguise(id))));
    }

    public synchronized void forget(Set<Key> keys) {
        lineage.forget(keys);
        unrefunded.removeAll(keys);
        stepsByKey.keySet().removeAll(keys);
    }

    public synchronized void moneyMoved(Event.Money entry) {
        if (entry.stoppedBy() == null) {
            switch (entry.kind()) {
                case CHARGE, CAPTURE, AUTHORIZATION -> unrefunded.addAll(lineage.keysOf(entry.ids()));
                case REFUND, VOID -> unrefunded.removeAll(lineage.keysOf(entry.ids()));
                case EFFECT, UNDO -> {}
            }
        }
    }

    /** Whether the gateway has taken or reserved money for the key, and given none back since. */
    public synchronized boolean isUnrefunded(Key key) {
        return unrefunded.contains(key);
    }

    public void setFaults(StepFaults faults) {
        this.faults = faults;
    }

    /** While there are any, each step that a service takes is held until its call site is known. */
    public void locateBy(@Nullable CallSites sites) {
        callSites = sites;
    }

    @Nullable
    CallSites callSites() {
        return callSites;
    }

    /** A relay may know its rows only by ids that no order has shown, and still counts its tries. */
    void committedForNoKey(StepName name) {
        if (StepPattern.Sort.RELAY_COMMIT.includes(name, outboxTables)) {
            clock.noteRetry();
        }
    }

    /** Puts it in force, and returns what ends it. */
    public Runnable impose(DatabaseOutage outage) {
        outages.add(outage);
        return () -> outages.remove(outage);
    }

    public synchronized Activity activity() {
        return new Activity(keyedSteps, inFlight, lastStepMs, lastMovementMs);
    }

    /** The steps of this key that a server has answered. */
    public synchronized List<Trace.Entry> traceOf(Key key) {
        return Optional.ofNullable(stepsByKey.get(key)).map(KeySteps::trace).orElse(List.of());
    }

    /** Those steps, with the statements that the key ran. */
    public synchronized Trace traceOf(String flow, Key key) {
        Map<String, Set<String>> tables = new TreeMap<>(tablesByService);
        tables.replaceAll((service, used) -> new TreeSet<>(used));
        return new Trace(
                flow,
                traceOf(key),
                Optional.ofNullable(stepsByKey.get(key))
                        .map(KeySteps::statements)
                        .orElse(List.of()),
                tables);
    }

    public synchronized int answeredCount(Key key) {
        return Optional.ofNullable(stepsByKey.get(key))
                .map(KeySteps::answeredCount)
                .orElse(0);
    }

    /** Completes when the key next takes a step that may change its order. */
    public synchronized CompletableFuture<Boolean> nextChangeOf(Key key) {
        return Optional.ofNullable(stepsByKey.get(key))
                .map(KeySteps::nextChange)
                .orElseGet(() -> completedFuture(true));
    }

    /** How often the key began a step of each name, retries included. */
    public synchronized Map<StepName, Integer> attemptsOf(Key key) {
        return Optional.ofNullable(stepsByKey.get(key)).map(KeySteps::attempts).orElse(Map.of());
    }

    /** While this is on, the key's steps are those that the first request of its race has led to. */
    public synchronized void markRaced(Key key, boolean on) {
        var unused = on ? racing.add(key) : racing.remove(key);
    }

    /** When the key last began a step; 0 if it has taken none. */
    public synchronized long lastStepMs(Key key) {
        return Optional.ofNullable(stepsByKey.get(key))
                .map(KeySteps::lastStepMs)
                .orElse(0L);
    }

    /** When a service last got a request of the key, other than a webhook; -1 if none has. */
    public synchronized long lastServedMs(Key key) {
        return Optional.ofNullable(stepsByKey.get(key))
                .map(KeySteps::lastServedMs)
                .orElse(-1L);
    }

    public RelayGate gate() {
        return gate;
    }

    public Set<String> outboxTables() {
        return outboxTables;
    }

    public synchronized Set<String> idsOf(Key key) {
        return lineage.idsOf(key);
    }

    public synchronized boolean namesAKey(Set<String> ids) {
        return !lineage.keysOf(ids).isEmpty();
    }

    long nowMs() {
        return clock.nowMs();
    }

    StepFaults faults() {
        return faults;
    }

    synchronized Set<Key> learn(StepKind kind, Set<String> ids) {
        if (settingUp) {
            lineage.share(ids);
        }
        return lineage.learn(kind, ids);
    }

    /** Counts a step for a key, and returns its occurrence. It is in flight until {@link #ended}. */
    synchronized int begin(Key key, StepName name, @Nullable BrokerRecord record, long exchange) {
        lastStepMs = clock.nowMs();
        KeySteps steps = stepsOf(key);
        int progress = steps.progress();
        int occurrence = steps.count(name, record, exchange);
        steps.began(name, lastStepMs);
        if (racing.contains(key) && !StepPattern.Sort.RELAY_COMMIT.includes(name, outboxTables)) {
            steps.markRaced(name, occurrence);
        }
        if (steps.progress() > progress) {
            lastMovementMs = lastStepMs;
        }
        if (steps.progress() > progress && occurrence <= MOST_OCCURRENCES_THAT_ARE_NEWS) {
            clock.noteProgress();
        } else if (steps.attemptsAt(name) <= MOST_TRIES_OF_A_LIMIT) {
            clock.noteRetry();
        }
        if (gate.isClosed()
                && (name.kind() == StepKind.PRODUCE || StepPattern.Sort.RELAY_COMMIT.includes(name, outboxTables))) {
            gate.foundRows(name.service());
        }
        keyedSteps++;
        inFlight++;
        return occurrence;
    }

    private KeySteps stepsOf(Key key) {
        return stepsByKey.computeIfAbsent(
                key, any -> new KeySteps(clock.nowMs(), new SentRecords(messaging::eventIdOf)));
    }

    synchronized Set<Key> keysOf(Set<String> ids) {
        return lineage.keysOf(ids);
    }

    /** What a service touches only as it starts, such as the table of its migrations, is left out. */
    synchronized void used(String service, Set<String> tables) {
        if (!settingUp && !tables.isEmpty()) {
            tablesByService.computeIfAbsent(service, any -> new HashSet<>()).addAll(tables);
        }
    }

    /** Counts a statement for a key, and returns its occurrence. It is no activity, as a poll may read a row for ever. */
    synchronized int ran(Key key, StepName statement, int pass) {
        return stepsOf(key).ran(statement, clock.nowMs(), pass);
    }

    /** A statement that a fault has failed is an attempt like any other, which the system may make again. */
    synchronized void statementFailed(LiveStep statement) {
        begin(statement.key(), statement.name(), null, statement.number());
        ended(1);
    }

    Optional<StatementFailure> refusalOf(Source source, TableAccess access) {
        ServerDefinition server = source.server();
        return server == null || outages.isEmpty()
                ? Optional.empty()
                : outages.stream()
                        .flatMap(outage -> outage.refuses(server, access).stream())
                        .findFirst();
    }

    synchronized void mayGoUnacknowledged(List<LiveStep> steps) {
        steps.forEach(step ->
                Optional.ofNullable(stepsByKey.get(step.key())).ifPresent(own -> own.mayGoUnacknowledged(step)));
    }

    synchronized void answered(LiveStep step, StepResult result) {
        Optional.ofNullable(stepsByKey.get(step.key())).ifPresent(steps -> steps.answered(step, result));
    }

    synchronized void ended(int steps) {
        if (steps > 0) {
            inFlight -= steps;
            lastStepMs = clock.nowMs();
        }
    }
}
