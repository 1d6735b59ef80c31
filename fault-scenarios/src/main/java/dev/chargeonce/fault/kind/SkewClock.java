package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.FaultOptions;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One instance's wall clock is set wrong, and later right again. Its monotonic clock goes on.
 *
 * @param ofRival whether it strikes another instance of the service than the one that took the step
 */
public record SkewClock(TimeSpan size, boolean ahead, boolean ofRival) implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    Event.CasePlanned.SKEW_CLOCK, Reach.STACK, FaultKind.ANY_STEP, SkewClock::read)
            .taking("when", "for", "ahead", "behind", "instance");

    private static SkewClock read(FaultOptions options) {
        options.requireHold();
        Fields fields = options.fields();
        String way = fields.onlyOneOf(List.of("ahead", "behind"));
        TimeSpan size = options.timeSpan(way).orElseThrow();
        if (size.length().toMillis() == 0) {
            throw fields.get(way).error("a clock must be wrong by at least 1ms");
        }
        boolean ofRival = fields.find("instance")
                .map(which -> which.oneOf("instance", List.of("own", "other")).equals("other"))
                .orElse(false);
        return new SkewClock(size, way.equals("ahead"), ofRival);
    }

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.skewClock(ahead ? size.length() : size.length().negated(), ofRival);
    }

    @Override
    public Map<String, Object> options() {
        Map<String, Object> options = new LinkedHashMap<>(Map.of(ahead ? "ahead" : "behind", size.toString()));
        if (ofRival) {
            options.put("instance", "other");
        }
        return options;
    }
}
