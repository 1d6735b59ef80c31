package dev.chargeonce.engine;

import dev.chargeonce.client.Customer;
import dev.chargeonce.client.Sender;
import dev.chargeonce.deploy.Deployment;
import dev.chargeonce.deploy.RunFailure;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.observe.Auditor;
import dev.chargeonce.observe.Sequences;
import dev.chargeonce.plan.Case;
import dev.chargeonce.plan.Workload;
import dev.chargeonce.store.Recorder;
import dev.chargeonce.system.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One stack, and all the rounds that have been played on it. */
final class Stage implements AutoCloseable {
    private final Deployment deployment;
    private final Workload workload;
    private final Sender sender;
    private final Auditor auditor;
    private final List<Customer> customers = new ArrayList<>();
    private final Map<String, Object> shared = new HashMap<>();

    private boolean stuck;
    private boolean spoilt;

    Stage(RunSettings settings, Recorder recorder, Workload workload) {
        CompletableFuture<Sender> warming = CompletableFuture.supplyAsync(Sender::new);
        this.deployment = new Deployment(
                settings.system(),
                settings.environment(),
                settings.seed(),
                settings.folder().logs(),
                recorder);
        this.workload = workload;
        this.sender = warming.join();
        this.auditor = new Auditor(deployment, sender);
    }

    /** Does what must come between the services' start and the first order. */
    void prepare() {

        sender.perform(deployment.system().surroundings().setup(), shared, deployment);
        operate(deployment.system().reconcile());
        deployment.outboxLog().checkTables();
        Sequences.makeTraceable(
                deployment.system(),
                deployment.databases(),
                deployment.recorder().nextStepNumber());
        deployment.fleet().requireNoWayAroundTheWire();
    }

    /** What the system's own set-up captured, for every key to use. */
    Map<String, Object> shared() {
        return shared;
    }

    void operate(List<Instruction> instructions) {
        sender.perform(instructions, new HashMap<>(shared), deployment);
    }

    /** Runs the job that production runs on a schedule. After a fault it may fail, and it will come round again. */
    void reconcile() {
        try {
            operate(deployment.system().reconcile());
        } catch (RunFailure e) {
            if (!deployment.restarts().faultsHaveBegun()) {
                throw e;
            }
        }
    }

    Deployment deployment() {
        return deployment;
    }

    Workload workload() {
        return workload;
    }

    Sender sender() {
        return sender;
    }

    Auditor auditor() {
        return auditor;
    }

    Round.Result play(List<Case> cases, Round.Pace pace) {

        Round.Result result = new Round(this).run(cases, pace);
        customers.addAll(result.customers());
        cameTo(result.rest());
        return result;
    }

    void cameTo(RoundEnded.Rest rest) {
        stuck = rest != RoundEnded.Rest.SETTLED;
    }

    void forgetCustomers() {
        customers.clear();
    }

    /** After a round that did not settle, what is stuck would be blamed on every later one. */
    boolean isSpoilt() {
        return stuck || spoilt;
    }

    void spoil() {
        spoilt = true;
    }

    /** Lets every timer run out, then looks at every key again, so that a late duplicate is caught. */
    void finish() {
        if (stuck) {
            // It has already waited out the whole bound.
            customers.forEach(Customer::observe);
            return;
        }
        operate(deployment.system().reconcile());
        if (!deployment.awaitQuiet()) {
            deployment.recorder().trouble("the system never went quiet: a step of some key goes on repeating");
        }
        long quietMs = deployment.recorder().nowMs();
        new Settling(this, customers).await(() -> quietMs, () -> true);
        deployment.fleet().requireNoWayAroundTheWire();
    }

    @Override
    public void close() {
        deployment.close();
    }
}
