package dev.chargeonce.fault;

import static java.util.Objects.requireNonNullElse;

import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One action at one step.
 *
 * @param at missing for a fault of the client
 * @param after how long after the start of its round a fault of the start strikes
 */
public record Fault(Action action, @Nullable StepPattern at, Moment moment, TimeSpan after, Hold hold, Repeat repeat) {

    /** When a fault strikes. If not at its step, the step still says which service or record is meant. */
    public enum Moment {
        START,
        STEP,
        /** At its step, but only once the fault before it is over. */
        AFTERWARDS,
        /** Once the key's order is final. */
        FINAL;

        public boolean isAtStep() {
            return this == STEP || this == AFTERWARDS;
        }
    }

    /**
     * What a fault does, wherever it strikes.
     *
     * @param refusedStep for a server's error, which is another one at each kind of step
     */
    public record Treatment(Action action, Moment moment, Hold hold, Repeat repeat, Optional<StepKind> refusedStep) {
        /** It means nothing, but is the same in every run, so that a seed fixes the order of the cases. */
        public static final Comparator<Treatment> ORDER = Comparator.comparing(
                        (Treatment each) -> each.action.kind().label())
                .thenComparing(each -> each.moment.name())
                .thenComparing(each -> String.valueOf(each.hold.length()))
                .thenComparing(each -> each.hold.until().toString())
                .thenComparingInt(each -> each.repeat.times())
                .thenComparing(each -> each.repeat.window().length())
                .thenComparingInt(each -> each.action.options().size())
                .thenComparing(each -> each.action.options().toString());
    }

    /** Once, at this step, with no hold. */
    public static Fault of(Action action, @Nullable StepPattern at) {
        return new Fault(action, at, Moment.STEP, TimeSpan.ZERO, Hold.NONE, Repeat.ONCE);
    }

    public static Fault ofClient(Action action) {
        return of(action, null);
    }

    public Fault doing(Action other) {
        return new Fault(other, at, moment, after, hold, repeat);
    }

    public Fault pinnedTo(StepPattern step) {
        return new Fault(action, step, moment, after, hold, repeat);
    }

    public Fault when(Moment other) {
        return new Fault(action, at, other, after, hold, repeat);
    }

    public Fault afterStart(TimeSpan time) {
        return new Fault(action, at, Moment.START, time, hold, repeat);
    }

    public Fault held(Hold other) {
        return new Fault(action, at, moment, after, other, repeat);
    }

    public Fault repeated(Repeat other) {
        return new Fault(action, at, moment, after, hold, other);
    }

    /** This fault with none before it to wait for. */
    public Fault comingFirst() {
        return moment == Moment.AFTERWARDS ? when(Moment.STEP) : this;
    }

    public FaultKind kind() {
        return action.kind();
    }

    public Treatment treatment() {
        Optional<StepKind> refusedStep = Optional.ofNullable(at)
                .map(StepPattern::kind)
                .filter(step -> kind().takes("error") && !step.isHttp())
                // A broker refuses both in the same words.
                .map(step -> step == StepKind.TRANSACTION_COMMIT ? StepKind.OFFSET_COMMIT : step);
        return new Treatment(action, moment, hold, repeat, refusedStep);
    }

    public <S> S strike(Injector<S> injector) {
        return action.strike(injector, at == null ? null : at.kind());
    }

    /** Whether the system has what its action needs. */
    public boolean suits(SystemShape system) {
        return action.needs().stream().allMatch(system::has);
    }

    public boolean canStrikeStepWith(Set<StepTrait> traits) {
        return traits.containsAll(action.needsOfItsStep()) && !comesTooEarlyFor(traits);
    }

    /** A request that belongs to no order until it is answered cannot be struck for one. */
    public boolean comesTooEarlyFor(Set<StepTrait> traits) {
        return traits.contains(StepTrait.KEY_ONLY_IN_REPLY) && moment.isAtStep() && action.side() == Side.REQUEST;
    }

    /** Whether the thread behind its step is kept from going on for more than a moment. */
    public boolean takesTime() {
        boolean holdsStep = action.holdsItsStep()
                || kind().reach() == Reach.PROCESS
                || (kind().takes("until") && !hold.equals(Hold.NONE));
        return moment.isAtStep() && (holdsStep || !repeat.equals(Repeat.ONCE));
    }

    /** Whether it decides what becomes of its step's message, which the others in the same batch must then share. */
    public boolean decidesFate() {
        return moment.isAtStep()
                && kind().reach() != Reach.STACK
                && !action.letsItsMessagePass(at == null ? null : at.kind());
    }

    /** The longest time that it names. */
    public Duration longestWait() {
        return Collections.max(List.of(
                requireNonNullElse(hold.length(), Duration.ZERO),
                repeat.window().length(),
                action.downtime()));
    }

    /** As a scenario file has it. */
    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>(Map.of("do", kind().label()));
        if (at != null) {
            fields.put("at", at.toString());
        }
        if (moment != Moment.STEP) {
            fields.put("when", Labels.of(moment));
        }
        if (!after.equals(TimeSpan.ZERO)) {
            fields.put("after", after.toString());
        }
        fields.putAll(action.options());
        fields.putAll(hold.options());
        fields.putAll(repeat.options());
        return fields;
    }
}
