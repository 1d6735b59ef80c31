package dev.chargeonce.engine.explore;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.chargeonce.engine.round.Stacks;
import dev.chargeonce.explore.Sighting;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import dev.chargeonce.plan.Case;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads from a round what the order of each case that fired went through. */
final class Sightings {
    private Sightings() {}

    static Map<Case, Sighting> of(Stacks.Played played) {
        Map<String, Story> stories = played.interimJudgement().history().stories().stream()
                .filter(story -> story.opened().role() == Event.KeyOpened.Role.TARGET)
                .collect(toMap(story -> story.opened().caseName(), story -> story, (first, other) -> first));
        Map<Case, Sighting> sightings = new HashMap<>();
        for (int index = 0; index < played.cases().size(); index++) {
            Case planned = played.cases().get(index);
            Map<StepName, Integer> attempts = played.result().attempts().get(planned);
            if (attempts != null) {
                Set<String> signs = Stream.ofNullable(stories.get(planned.name()))
                        .flatMap(Sightings::signsOf)
                        .collect(toSet());
                sightings.put(
                        planned, new Sighting(attempts, played.result().traces().get(index), signs));
            }
        }
        return sightings;
    }

    /** What a fault itself refused was dropped, so a step that failed was refused by the server. */
    private static Stream<String> signsOf(Story story) {
        return Stream.of(
                        story.all(Event.Observed.class).stream()
                                .flatMap(observed -> observed.orders().stream())
                                .map(order -> "status " + order.status()),
                        story.all(Event.Answered.class).stream().map(answer -> "answer " + answer.status()),
                        story.steps().stream()
                                .filter(step -> step.result() == StepResult.FAILED)
                                .map(step -> step.name() + " failed"),
                        story.nearMisses().stream().map(money -> "stopped by " + money.stoppedBy()))
                .flatMap(signs -> signs);
    }
}
