package dev.chargeonce.engine.soak;

import static java.util.stream.Collectors.toMap;

import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.inject.ArmedFaults;
import dev.chargeonce.engine.observe.Observers;
import dev.chargeonce.engine.round.Progress;
import dev.chargeonce.engine.round.RoundClients;
import dev.chargeonce.engine.round.RunSettings;
import dev.chargeonce.engine.round.Settling;
import dev.chargeonce.engine.round.StackSession;
import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.explore.tactic.RandomPlans;
import dev.chargeonce.explore.tactic.SystemSteps;
import dev.chargeonce.history.Event.KeyOpened.Role;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.Soaking;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.SeededRandom;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.scenario.Bystanders;
import dev.chargeonce.soak.SoakJudge;
import dev.chargeonce.system.SystemFile;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Steady load and one random fault after another, with a rest and a verdict at the end of each interval. */
public final class Soak {
    private static final int MOST_FAULTS_AT_ONCE = 2;
    private static final int LONGEST_PAUSE_MS = 4_000;

    /** What a replay file puts in place of the load. */
    private static final Bystanders LIKE_THE_LOAD = new Bystanders(30, Duration.ofSeconds(2));

    private final SoakSettings settings;
    private final List<Trace> traces;
    private final Stacks stacks;
    private final Recorder recorder;
    private final Progress progress;
    private final SoakJudge judge;
    private final RandomPlans plans;
    private final SeededRandom random;
    private final OldCustomers oldCustomers;
    private final SoakShrinking shrinking;
    private final FaultEnds faultEnds;
    private int tried;
    private long nextOutageMs;

    public Soak(
            SoakSettings settings,
            RunSettings run,
            List<Trace> traces,
            Stacks stacks,
            Recorder recorder,
            Progress progress,
            SoakJudge judge) {
        this.settings = settings;
        this.traces = traces;
        this.stacks = stacks;
        this.recorder = recorder;
        this.progress = progress;
        this.judge = judge;
        long seed = run.seed() * settings.shard().count() + settings.shard().index();
        this.plans = new RandomPlans(new SystemSteps(run.system().shape(), traces), seed, settings.evict());
        this.random = new SeededRandom(seed, "soak");
        this.oldCustomers = new OldCustomers(recorder, random);
        this.faultEnds = new FaultEnds(recorder);
        this.shrinking = new SoakShrinking(run.system().shape(), traces, run.seed(), stacks, recorder, judge);
    }

    public void run() {
        recorder.record(now -> new Soaking(
                now, settings.rate(), settings.shard().index(), settings.shard().count()));

        boolean violated = judgeInterval();
        while (stacks.realMs() < settings.length().toMillis() && !(violated && settings.failFast())) {
            StackSession session = stacks.current();
            interval(
                    session,
                    Math.min(
                            stacks.realMs() + settings.interval().toMillis(),
                            settings.length().toMillis()));
            violated |= judgeInterval();
        }
        if (!stacks.needsRestart()) {
            progress.doing("quiet time, then the last keys again");
            stacks.finish();
            if (!violated) {
                // Only a verdict of held needs the day, which can take minutes.
                stacks.running().ifPresent(StackSession::watchADay);
            }
            oldCustomers.revisitLatest();
            violated |= judgeInterval();
        }
        if (violated) {
            stacks.running().ifPresent(session -> session.stack().testbed().letTimeBeSkipped(true));
            shrinking.shrinkAll();
        }
        if (!stacks.needsRestart()) {
            stacks.close();
        }
    }

    private void interval(StackSession session, long endMs) {
        // Load and its rates mean something only in real time.
        session.stack().testbed().letTimeBeSkipped(false);
        RoundClients clients = new RoundClients(session);
        Settling settling = new Settling(session, clients.customers());
        Load load = new Load(session, clients, traces, settings.rate());
        oldCustomers.sendSomeAgain(session, clients);
        try {
            do {
                progress.doing("soaking: " + tried + " cases tried, "
                        + Math.max(0, settings.length().toMillis() - stacks.realMs()) / 60_000 + " min to go");
                if (settings.atSteps()) {
                    plans.atTheNextCall()
                            .forEach(call ->
                                    strike(call.among(LIKE_THE_LOAD, false), Duration.ZERO, session, clients, load));
                }
                Case planned = nextCase();
                strike(planned, pauseBefore(planned, endMs), session, clients, load);
                if (isOutage(planned)) {
                    nextOutageMs = stacks.realMs() + settings.gap().toMillis();
                }
            } while (stacks.realMs() < endMs);
            load.stop();
            RoundEnded.Rest rest = clients.settle(settling, () -> true);
            session.cameTo(rest);
            faultEnds.recordTheRest();
            Observers observers = session.observers();
            if (!session.needsRestart() && observers.outboxes().anyHaveOnlyCopiesAmong(observers.published())) {
                // The interval is judged by itself, so a record that is only late must have its chance now.
                session.lookAgain(clients.customers());
            }
            oldCustomers.revisit(session, clients.customers());
        } finally {
            load.stop();
            clients.retryDeadline().expire();
        }
    }

    /** With no faults at steps to fill a gap, it ends with the interval at the latest, so that each interval has a fault. */
    private Duration pauseBefore(Case planned, long endMs) {
        long restOfGapMs = isOutage(planned) ? Math.min(nextOutageMs, endMs) - stacks.realMs() : 0;
        return Duration.ofMillis(Math.max(random.between(0, LONGEST_PAUSE_MS), restOfGapMs));
    }

    private Case nextCase() {
        boolean inGap = settings.atSteps() && stacks.realMs() < nextOutageMs;
        Case drawn;
        do {
            drawn = settings.atSteps() && random.between(0, 1) == 0
                    ? plans.atSteps(MOST_FAULTS_AT_ONCE)
                    : plans.overTime(MOST_FAULTS_AT_ONCE, Bystanders.NONE);
        } while (inGap && isOutage(drawn));
        return drawn.among(LIKE_THE_LOAD, false);
    }

    /** Whether it holds up other keys than its own. */
    private static boolean isOutage(Case planned) {
        return planned.faults().stream().anyMatch(FaultEnds::isOutage);
    }

    /** Orders that begin from the gap before a fault until it is over count as its bystanders. */
    private void strike(Case planned, Duration pause, StackSession session, RoundClients clients, Load load) {
        RunningStack stack = session.stack();
        stacks.announce(planned);
        load.besides(planned);
        stack.background().letPass(pause);
        Customer target = clients.open(session.workload().order(planned.flow()), planned, Role.TARGET);
        if (target.trySetUp()) {
            try (ArmedFaults faults = new ArmedFaults(clients, Map.of(planned, target))) {
                faults.begin();
                clients.start(Duration.ZERO, () -> faults.play(target));
                SystemFile.Timers timers = stack.timers();
                long longestSilenceMs =
                        timers.retryBudget().plus(timers.quietTime()).toMillis();
                BooleanSupplier over = () -> !faults.isBusy()
                        && (!faults.anyPending() || stack.nowMs() - faults.lastActivityMs() > longestSilenceMs);
                stack.background().until(Settling.POLL, Duration.ofDays(1), over);
                faults.heal();
                stack.background().until(Settling.POLL, Duration.ofDays(1), () -> !faults.isBusy());
                faultEnds.add(planned, target.key(), faults);
                tried++;
            }
        } else {
            recorder.record(now -> new LeftOut(now, planned.name(), LeftOut.Reason.NEVER_FIRED, 1, null));
        }
    }

    private boolean judgeInterval() {
        List<Violation> violations = judge.add(recorder.endInterval());
        stacks.forgetCases();
        violations.stream()
                .collect(toMap(Violation::symptom, each -> each, (first, any) -> first, LinkedHashMap::new))
                .values()
                .forEach(progress::found);
        return !violations.isEmpty();
    }
}
