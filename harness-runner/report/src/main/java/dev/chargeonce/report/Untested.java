package dev.chargeonce.report;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.LeftOut;
import dev.chargeonce.history.History;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a run that held says nothing of. */
final class Untested {
    private Untested() {}

    static String sentences(Judgement judgement) {
        List<String> unchecked = notChecked(judgement);
        return (unchecked.isEmpty() ? "" : " Not checked: " + String.join(", ", unchecked) + ".") + " Not tried: "
                + String.join("; ", notTried(judgement)) + ".";
    }

    static List<String> notChecked(Judgement judgement) {
        History history = judgement.history();
        List<String> unchecked = new ArrayList<>(judgement.notChecked().keySet());
        boolean currencyChecked = history.stories().stream()
                .anyMatch(story ->
                        story.opened().currency() != null && !story.currencies().isEmpty());
        if (judgement.properties().containsKey("amounts-match") && !currencyChecked) {
            unchecked.add("the currency");
        }
        ClockRemarks.notChecked(history).ifPresent(unchecked::add);
        if (history.run().format() < Event.FIRST_SEALED_FORMAT) {
            unchecked.add("that every line of this older history is there");
        }
        return unchecked;
    }

    static List<String> notTried(Judgement judgement) {
        History history = judgement.history();
        List<String> untried = new ArrayList<>();
        int unaimed = count(history, reason -> reason == LeftOut.Reason.KEY_ONLY_IN_REPLY);
        int cases = count(history, reason -> reason != LeftOut.Reason.SAME) - unaimed;
        if (cases > 0) {
            untried.add(cases + " planned cases");
        }
        if (unaimed > 0) {
            untried.add(unaimed + " faults at requests whose order only the reply names");
        }
        if (judgement.metrics().isPresent()) {
            untried.add("any fault that the soak did not draw");
        } else if (history.all(Exploring.class).isEmpty()) {
            long notRun = Catalogue.names().stream()
                    .filter(name -> !judgement.scenarios().contains(name))
                    .count();
            if (notRun > 0) {
                untried.add(notRun + " of the " + Catalogue.names().size() + " named scenarios");
            }
            untried.add("the other faults and steps that `explore` covers");
        }
        for (Exploring exploring : history.all(Exploring.class)) {
            untried.addAll(Stream.ofNullable(exploring.actionsLeftOut())
                    .filter(actions -> !actions.isEmpty())
                    .map(actions -> String.join(", ", actions))
                    .toList());
            if (exploring.shards() > 1) {
                untried.add("the cases of the other " + (exploring.shards() - 1) + " shards");
            }
            untried.add("cases of " + (exploring.depth() + 1) + " or more faults");
        }
        return untried;
    }

    private static int count(History history, Predicate<LeftOut.Reason> wanted) {
        return LeftOutCases.in(history).stream()
                .filter(left -> wanted.test(left.reason()))
                .mapToInt(LeftOut::count)
                .sum();
    }
}
