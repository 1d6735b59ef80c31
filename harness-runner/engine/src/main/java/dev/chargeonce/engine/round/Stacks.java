package dev.chargeonce.engine.round;

import static java.util.stream.Collectors.toSet;

import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.engine.client.Customer;
import dev.chargeonce.engine.source.Excerpts;
import dev.chargeonce.engine.stack.RunningStack;
import dev.chargeonce.engine.stack.StackStarter;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.Event.Located;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Key;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.runfolder.Recorder;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plays the rounds of a run, on one stack for as long as that is sound, and takes a first look at each. */
public final class Stacks implements AutoCloseable {
    /** A round, with what its own events show. Only the whole history can confirm those violations. It {@code took} real time. */
    public record Played(List<Case> cases, Round.Result result, Judgement interimJudgement, Duration took) {
        /** Its violations by the whole history, which also has those that showed only after the round had ended. */
        public List<Violation> violationsIn(Judgement whole) {
            Set<Key> keys = result.customers().stream().map(Customer::key).collect(toSet());
            List<Violation> seen = interimJudgement.violations();
            return whole.violations().stream()
                    .filter(each -> each.key() == null ? seen.contains(each) : keys.contains(each.key()))
                    .toList();
        }

        public List<Case> fired() {
            return cases.stream().filter(result.attempts()::containsKey).toList();
        }
    }

    private static final Duration LONGEST_SKIPPED_BOUND = Duration.ofSeconds(30);

    private final RunSettings settings;
    private final Recorder recorder;
    private final Progress progress;
    private final Workload workload;
    private final SystemShape shape;
    private final Map<Case, CasePlanned> announced = new HashMap<>();
    private final KnownDatabases databases = new KnownDatabases();
    private volatile @Nullable StackSession session;
    private final Excerpts excerpts;
    private boolean mayRecover;
    private boolean alwaysLocates;

    public Stacks(RunSettings settings, Recorder recorder, Progress progress) {
        this.settings = settings;
        this.recorder = recorder;
        this.progress = progress;
        this.excerpts = new Excerpts(settings.system(), recorder);
        this.shape = settings.system().shape();
        this.workload = settings.system().workload(settings.seed());
    }

    /** From here on the case must fire, or be accounted for. */
    public CasePlanned announce(Case planned) {
        return announced.computeIfAbsent(planned, any -> {
            List<String> actions =
                    planned.faults().stream().map(fault -> fault.kind().label()).toList();
            var event = new CasePlanned(
                    settings.clock().nowMs(),
                    planned.name(),
                    planned.scenario(),
                    actions,
                    planned.permanent(),
                    planned.asScenarioFile(),
                    planned.cell(),
                    planned.losesData(shape) ? Boolean.TRUE : null);
            recorder.record(now -> event);
            return event;
        });
    }

    /** A soak judges its cases interval by interval. */
    public void forgetCases() {
        announced.clear();
        Optional.ofNullable(session).ifPresent(StackSession::forgetCustomers);
    }

    public boolean wasAnnounced(Case planned) {
        return announced.containsKey(planned);
    }

    public Played play(List<Case> cases, Round.Pace pace, String activity) {
        List<CasePlanned> planned = cases.stream().map(this::announce).toList();
        StackSession current = current();
        progress.doing(activity);
        int mark = recorder.mark();
        long beganMs = realMs();
        Round.Result result = current.play(cases, pace);
        Judgement interimJudgement = Judge.judgeSoFar(recorder.since(mark, planned));
        // A record that is sent again has its row in an earlier round, which only the whole history shows.
        if (hasOneOfNoKey(interimJudgement) && isStillThere(interimJudgement)) {
            // It would show again in every later round, as it is no one key's.
            current.requireRestart();
        }
        mayRecover = leftOnlyOrdersStuck(interimJudgement);
        return new Played(cases, result, interimJudgement, Duration.ofMillis(realMs() - beganMs));
    }

    /** Also records which line of a service took each step. */
    public Played playLocated(List<Case> cases, Round.Pace pace, String activity) {
        RunningStack stack = current().stack();
        stack.recordCallSites(true);
        try {
            return play(cases, pace, activity);
        } finally {
            stack.recordCallSites(alwaysLocates);
        }
    }

    /** From now on every round is located, and so is all that comes between and after them. */
    public void alwaysLocate() {
        alwaysLocates = true;
        running().ifPresent(current -> current.stack().recordCallSites(true));
    }

    /** Not if every round is, if no service can tell, or if a stuck order would take its whole bound again in real time. */
    boolean isWorthLocating() {
        return !alwaysLocates
                && (settings.clock().skipsTime() || !needsRestart())
                && running()
                        .map(current -> current.stack().testbed())
                        .filter(testbed -> testbed.instances().stream().anyMatch(testbed::hasProbe))
                        .isPresent();
    }

    public void recordSourceOfLocatedSteps() {
        excerpts.recordFor(recorder.all(Located.class));
    }

    private static boolean hasOneOfNoKey(Judgement judgement) {
        return judgement.violations().stream().anyMatch(violation -> violation.key() == null);
    }

    private boolean isStillThere(Judgement interimJudgement) {
        return Judge.judgeSoFar(recorder.soFar()).violations().stream()
                .anyMatch(violation ->
                        violation.key() == null && interimJudgement.violations().contains(violation));
    }

    private static boolean leftOnlyOrdersStuck(Judgement interimJudgement) {
        return interimJudgement.known().isEmpty()
                && interimJudgement.violations().stream()
                        .allMatch(violation -> violation.key() != null && violation.place() == null)
                && interimJudgement.history().all(RoundEnded.class).stream()
                        .allMatch(round -> round.rest() == RoundEnded.Rest.STUCK
                                && round.waitingFor().isEmpty());
    }

    private List<Case> healthChecks() {
        List<Case> checks = settings.system().flows().keySet().stream()
                .map(flow -> Case.faultFree("health check", flow))
                .toList();
        checks.stream().filter(check -> !wasAnnounced(check)).forEach(check -> {
            announce(check);
            recorder.record(now -> new LeftOut(now, check.name(), LeftOut.Reason.SAME, 0, null));
        });
        return checks;
    }

    public long nowMs() {
        return settings.clock().nowMs();
    }

    public long realMs() {
        return settings.clock().realMs();
    }

    /** About how long it takes on the machine to find that a round does not settle. */
    public Duration realTimeOfABound() {
        Duration bound = settings.system().timers().settles();
        return settings.clock().skipped().isZero() ? bound : Collections.min(List.of(bound, LONGEST_SKIPPED_BOUND));
    }

    public KnownDatabases databases() {
        return databases;
    }

    /** Waits out the quiet time after the latest round, so that a late duplicate shows before the next. */
    public void lookAgain(Played played) {
        running()
                .filter(current -> !current.needsRestart())
                .ifPresent(current -> current.lookAgain(played.result().customers()));
    }

    public boolean needsRestart() {
        return Optional.ofNullable(session).filter(StackSession::needsRestart).isPresent();
    }

    public Optional<StackSession> running() {
        return Optional.ofNullable(session);
    }

    public StackSession current() {
        StackSession current = session;
        if (current != null && mayRecover) {
            mayRecover = false;
            current.recoverIfHealthy(healthChecks());
        }
        if (current == null || current.needsRestart()) {
            finish();
            close();
            progress.doing("starting the stack");
            var starter = new StackStarter(
                    settings.system(),
                    settings.testbeds(),
                    settings.clock(),
                    recorder,
                    settings.folder().logs(),
                    databases);
            current = new StackSession(starter.start(), workload, databases);
            session = current;
            current.prepare();
            if (alwaysLocates) {
                current.stack().recordCallSites(true);
            }
        }
        return current;
    }

    /** Waits out the quiet time, and looks at every key again. */
    public void finish() {
        Optional.ofNullable(session).ifPresent(StackSession::finish);
    }

    @Override
    public void close() {
        Optional.ofNullable(session).ifPresent(StackSession::close);
        session = null;
    }
}
