package dev.chargeonce.engine.control;

import dev.chargeonce.fault.StepTrait;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.Overlap;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.History;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.system.Flow;
import dev.chargeonce.system.Instruction;
import dev.chargeonce.system.Race;
import dev.chargeonce.system.SystemFile;
import java.util.ArrayList;
import java.util.List;

/** Finds races that would test nothing. Either request may rightly be refused, so a mistake in one would not show otherwise. */
final class IdleRaces {
    private IdleRaces() {}

    /** {@code round} has every flow with no fault, and {@code traces} their steps. */
    static List<String> in(SystemFile system, History round, List<Trace> traces) {
        List<String> problems = new ArrayList<>();
        for (Flow flow : system.flows().values()) {
            Race race = flow.race();
            if (race == null || flow.name().endsWith(SystemShape.REVERSED)) {
                continue;
            }
            List<String> forms = List.of(flow.name(), flow.name() + SystemShape.REVERSED);
            // With no reversed form, the second may be right to lose whenever it has to wait its turn.
            List<Instruction> mustSucceed =
                    race.isWorthReversing() ? List.of(race.first(), race.second()) : List.of(race.first());
            for (Instruction instruction : mustSucceed) {
                if (instruction instanceof Instruction.Request request && !wasAccepted(request, forms, system, round)) {
                    problems.add(request.place() + ": this request of a race was never accepted, even when it went"
                            + " first with no fault, so the race would test nothing");
                }
            }
            if (traces.stream()
                    .filter(trace -> forms.contains(trace.flow()))
                    .flatMap(trace -> trace.steps().stream())
                    .noneMatch(step -> step.is(StepTrait.RACED)
                            && Overlap.KIND.appliesTo(step.name().kind()))) {
                problems.add("the race of the flow '" + flow.name()
                        + "' led to no commit, call or command that could be held"
                        + (race.secondNeedsFirst() ? " once its first request was answered" : "")
                        + ", so its requests cannot be made to overlap");
            }
        }
        return problems;
    }

    private static boolean wasAccepted(
            Instruction.Request request, List<String> forms, SystemFile system, History round) {
        return round.stories().stream()
                .filter(story -> forms.contains(story.opened().flow()))
                .anyMatch(story -> story.all(Answered.class).stream()
                        .anyMatch(answer -> answer.accepted()
                                && answer.request()
                                        == system.flow(story.opened().flow())
                                                .requests()
                                                .indexOf(request)));
    }
}
