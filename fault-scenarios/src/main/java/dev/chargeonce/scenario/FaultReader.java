package dev.chargeonce.scenario;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Hold;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.Until;
import dev.chargeonce.fault.kind.FaultKinds;
import dev.chargeonce.history.Labels;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one fault: here the fields that many kinds share, and through its kind the rest. */
final class FaultReader implements FaultOptions {
    private static final List<String> OF_ANY_STEP = List.of("at", "when", "after");
    private static final String[] FIELDS = Stream.concat(
                    Stream.of("do", "at", "after"), FaultKinds.ALL.stream().flatMap(kind -> kind.options().stream()))
            .distinct()
            .toArray(String[]::new);

    private final Value value;
    private final SystemNames names;
    private final Fields fields;
    private final FaultKind kind;
    private final @Nullable StepPattern at;
    private final Hold hold;

    FaultReader(Value value, SystemNames names) {
        this.value = value;
        this.names = names;
        this.fields = value.fields(FIELDS);
        this.kind = fields.get("do").parsed(FaultKinds::named);
        refuseOptionsOfOtherKinds();
        this.at = kind.reach() == Reach.CLIENT ? null : readStep();
        this.hold = new Hold(
                timeSpan("for").orElse(null),
                fields.items("until").stream().map(this::until).toList());
    }

    Fault read() {
        Action action = kind.reader().apply(this);
        action.needs().ifPresent(names::need);
        return new Fault(
                action,
                at,
                moment(),
                timeSpan("after").orElse(TimeSpan.ZERO),
                hold,
                fields.find("repeat").map(this::repeat).orElse(Repeat.ONCE));
    }

    private void refuseOptionsOfOtherKinds() {
        for (String name : fields.names()) {
            boolean shared = name.equals("do") || (kind.reach() != Reach.CLIENT && OF_ANY_STEP.contains(name));
            if (!shared && !kind.takes(name)) {
                throw fields.get(name).error(kind + " takes no '" + name + "'; its options are " + kind.options());
            }
        }
    }

    private StepPattern readStep() {
        Value written = fields.get("at");
        StepPattern step = names.step(written, written.text());
        if (!kind.appliesTo(step.kind())) {
            throw written.error(kind + " does not apply to a " + Labels.of(step.kind()) + " step");
        }
        return step;
    }

    private Until until(Value end) {
        String text = end.text().strip();
        for (Until plain : List.of(new Until.CallerGivesUp(), new Until.SameStep())) {
            if (text.equalsIgnoreCase(plain.text())) {
                return plain;
            }
        }
        return text.toLowerCase(Locale.ROOT).startsWith(Until.LaterKey.PREFIX)
                ? new Until.LaterKey(awaitedStep(end, text.substring(Until.LaterKey.PREFIX.length())))
                : new Until.OwnStep(awaitedStep(end, text));
    }

    private StepPattern awaitedStep(Value end, String text) {
        StepPattern step = names.step(end, text);
        if (step.kind() == StepKind.STATEMENT) {
            throw end.error("a hold cannot wait for a statement; name its commit");
        }
        return step;
    }

    private Repeat repeat(Value limits) {
        int times = 1;
        TimeSpan window = TimeSpan.ZERO;
        boolean pastTheOthers = false;
        if (limits.items().isEmpty()) {
            throw limits.error("expected a count, a duration, a list of both, or 'always'");
        }
        for (Value limit : limits.items()) {
            String text = limit.text().strip();
            if (text.equalsIgnoreCase("always")) {
                return Repeat.ALWAYS;
            } else if (text.equalsIgnoreCase(Repeat.PAST_THE_OTHERS)) {
                pastTheOthers = true;
            } else if (text.matches("\\d+")) {
                times = Math.max(times, limit.number(1, 1_000));
            } else {
                window =
                        Collections.max(List.of(window, names.timeSpan(limit)), Comparator.comparing(TimeSpan::length));
            }
        }
        return new Repeat(times, window, pastTheOthers);
    }

    @Override
    public Fields fields() {
        return fields;
    }

    @Override
    public StepKind step() {
        return requireNonNull(at).kind();
    }

    @Override
    public Fault.Moment moment() {
        Set<Fault.Moment> valid = kind.takes("when") && kind.reach() != Reach.CLIENT
                ? EnumSet.allOf(Fault.Moment.class)
                : EnumSet.of(Fault.Moment.STEP, Fault.Moment.AFTERWARDS);
        Fault.Moment moment =
                fields.find("when").map(when -> when.constant("moment", valid)).orElse(Fault.Moment.STEP);
        if (moment != Fault.Moment.START && fields.find("after").isPresent()) {
            throw fields.get("after").error("'after' counts from the start of the round, so it needs 'when: start'");
        }
        if (moment == Fault.Moment.FINAL && step() == StepKind.STATEMENT) {
            throw fields.get("when").error("'when: final' cannot wait for a statement; name its commit");
        }
        return moment;
    }

    @Override
    public Optional<TimeSpan> timeSpan(String name) {
        return fields.find(name).map(names::timeSpan);
    }

    @Override
    public void requireHold() {
        if (hold.equals(Hold.NONE)) {
            throw value.error(kind + " needs 'for'" + (kind.takes("until") ? " or 'until'" : ""));
        }
    }

    @Override
    public Peer link() {
        return names.peer(fields.get("link"), "link", Peer.ALL, Peer.GATEWAY, Peer.HTTP);
    }

    @Override
    public Peer node() {
        return fields.find("node")
                .map(node -> names.peer(node, "node", Peer.SERVICE))
                .orElse(Peer.SERVICE);
    }

    @Override
    public String serverError(Value error) {
        return names.serverError(error, step());
    }

    @Override
    public Peer database() {
        return fields.find("node").map(names::database).orElse(Peer.of(ServerRole.DATABASE));
    }

    @Override
    public String databaseError() {
        return fields.find("error")
                .map(error -> names.serverError(error, StepKind.STATEMENT))
                .orElse(ErrorCodes.PASSING);
    }

    @Override
    public String operation() {
        return names.operation(fields.get("operation"));
    }
}
