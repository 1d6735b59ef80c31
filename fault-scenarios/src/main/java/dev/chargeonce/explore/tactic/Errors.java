package dev.chargeonce.explore.tactic;

import dev.chargeonce.fault.ErrorCodes;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Injector.Injected;
import dev.chargeonce.fault.Repeat;
import dev.chargeonce.fault.Side;
import dev.chargeonce.fault.TimeSpan;
import dev.chargeonce.fault.kind.FailStatement;
import dev.chargeonce.fault.kind.Inject;
import dev.chargeonce.fault.kind.Refuse;
import dev.chargeonce.history.StepKind;
import java.util.stream.Stream;

/** The errors and records that code tells apart from a plain outage, and often handles in a branch of its own. */
record Errors(SystemSteps steps) {
    private static final String SCENARIO = "error";

    private static final Repeat A_FEW_TIMES = new Repeat(3, TimeSpan.ZERO);

    Stream<Candidate> candidates() {
        return Stream.concat(steps.distinct().stream(), steps.statements().stream())
                .flatMap(this::at);
    }

    Stream<Candidate> at(FlowStep step) {
        if (step.kind() == StepKind.STATEMENT) {
            Fault passing = step.fault(new FailStatement(ErrorCodes.PASSING));
            return Stream.of(
                    step.candidate(SCENARIO, "", passing),
                    step.candidate(SCENARIO, ", lasting", passing.repeated(Repeat.pastUsualLimits(steps.shape()))),
                    step.candidate(
                                    SCENARIO,
                                    ", with an error that lasts",
                                    passing.doing(new FailStatement(ErrorCodes.LASTING)))
                            .thatMayPark());
        }
        if (step.kind() == StepKind.CALL) {
            return Stream.of(
                    step.candidate(
                            SCENARIO,
                            ", as too many",
                            step.fault(new Refuse(Side.REQUEST, "429")).repeated(A_FEW_TIMES)),
                    step.candidate(SCENARIO, ", with a 500", step.fault(new Refuse(Side.REPLY, "500"))),
                    step.candidate(
                                    SCENARIO,
                                    ", for good",
                                    step.fault(Refuse.lasting(step.kind()))
                                            .repeated(Repeat.pastUsualLimits(steps.shape())
                                                    .andPastTheOthers()))
                            .thatMayPark());
        }
        if (step.kind().isHttp() || !Refuse.REJECT.appliesTo(step.kind())) {
            return Stream.of();
        }
        Candidate lasting = step.candidate(
                        SCENARIO, ", with an error that lasts", step.fault(Refuse.lasting(step.kind())))
                .thatMayPark();
        return step.kind() == StepKind.PRODUCE
                ? Stream.of(
                        lasting,
                        step.candidate(SCENARIO, ", a poison record", step.fault(new Inject(Injected.UNREADABLE))))
                : Stream.of(lasting);
    }
}
