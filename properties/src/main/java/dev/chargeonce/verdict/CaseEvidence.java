package dev.chargeonce.verdict;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Whether a case really took place. It has a target key for each time that it was tried, and may have others. */
record CaseEvidence(CasePlanned planned, List<Story> stories, CheckableFacts facts) {

    boolean fired() {
        return struck().findAny().isPresent();
    }

    List<String> doubts() {
        if (stories.isEmpty()) {
            return List.of(planned.actions().isEmpty() ? "it did not run" : "it did not run, so its fault never fired");
        }
        List<String> doubts = new ArrayList<>();
        if (!fired()) {
            doubts.add("its fault never fired");
        } else if (witnesses().noneMatch(story -> story.standing() != Standing.NONE)
                && !mayLeaveNoOrder()
                && !wasRightlyRefused()) {
            doubts.add("no order completed");
        }
        for (Story story : stories) {
            if (!story.isAtRest()) {
                doubts.add("order " + story.key() + " was not seen to come to rest");
            } else if (planned.actions().isEmpty() && !endedAsExpected(story)) {
                doubts.add("with no fault, order " + story.key() + " should be "
                        + (story.opened().expected() == Standing.OPEN
                                ? "final"
                                : story.opened().expected().label()) + " but is "
                        + story.standing().label() + lastAnswer(story));
            }
        }
        return doubts;
    }

    /** In a workload, the target may be the one that finds the stock gone. */
    private Stream<Story> witnesses() {
        return Stream.concat(struck(), stories.stream().filter(Story::isOfWorkload));
    }

    private boolean mayLeaveNoOrder() {
        return facts.lacks().contains(CheckableFacts.Lack.IDEMPOTENCY_KEY)
                && struck().flatMap(story -> story.all(Answered.class).stream()).noneMatch(Answered::definite);
    }

    /** What the order needed, such as its cart or its entry pass, was lost with the store's keys. */
    private boolean wasRightlyRefused() {
        return Boolean.TRUE.equals(planned.losesData())
                && struck().anyMatch(story -> story.all(Answered.class).stream().anyMatch(Answered::refused));
    }

    private static boolean endedAsExpected(Story story) {
        if (story.isOfWorkload()) {
            return story.standing().isFinal(story.orderAccepted(), false);
        }
        Standing expected = story.opened().expected();
        return expected == Standing.OPEN ? story.standing().isComplete() : story.standing() == expected;
    }

    private static String lastAnswer(Story story) {
        return story.last(Answered.class)
                .filter(answer -> !answer.accepted())
                .map(answer -> answer.status() == 0
                        ? "; its last request got no answer"
                        : "; its last request got " + answer.status())
                .orElse("");
    }

    /** The targets at which every fault of the case fired. */
    private Stream<Story> struck() {
        return stories.stream()
                .filter(story -> story.opened().role() == KeyOpened.Role.TARGET)
                .filter(story -> firedAt(story) == planned.actions().size());
    }

    /** A fault that hit a step of another key, by what is now known of the ids, did not fire. */
    private static long firedAt(Story story) {

        return story.all(FaultFired.class).stream()
                .filter(fired ->
                        fired.step() == null || story.stepStruckBy(fired).isPresent())
                .map(FaultFired::fault)
                .distinct()
                .count();
    }
}
