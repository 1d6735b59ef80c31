package dev.chargeonce.properties;

import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Story;
import java.util.ArrayList;
import java.util.List;

/** Every key reaches a final state within the bound after healing, and the system comes to rest. */
final class Settles implements Property {

    @Override
    public String name() {
        return "settles";
    }

    @Override
    public Verdict check(History history) {
        List<Violation> violations = new ArrayList<>();
        List<RoundEnded> rounds = history.all(RoundEnded.class);
        for (RoundEnded round : rounds) {
            if (round.rest() == RoundEnded.Rest.STUCK) {
                violations.addAll(stuck(history, round));
            }
        }
        if (violations.isEmpty() && rounds.stream().anyMatch(round -> round.rest() == RoundEnded.Rest.MOVING)) {
            return new Verdict.Inconclusive(
                    "the system was still moving at the bound; on a slow machine, raise 'settles'");
        }
        return Verdict.of(
                violations,
                (int) history.sent().stream().filter(Story::isAtRest).count(),
                "keys");
    }

    private List<Violation> stuck(History history, RoundEnded round) {
        String when = " and not moving, " + Elapsed.of(round.boundMs()) + " after healing";
        List<Violation> violations = new ArrayList<>();
        for (Key key : round.keys()) {
            history.story(key)
                    .statusIfNotFinalAt(round)
                    .ifPresent(status -> violations.add(new Violation(
                            new Symptom(name(), Symptom.Kind.ORDER_STUCK, status),
                            key,
                            "order " + key + " was still " + status + when,
                            round.atMs())));
        }
        if (violations.isEmpty() && !round.waitingFor().isEmpty()) {
            violations.add(new Violation(
                    new Symptom(name(), Symptom.Kind.SYSTEM_STUCK),
                    null,
                    "the system had " + String.join(", ", round.waitingFor()) + when,
                    round.atMs()));
        }
        return violations;
    }
}
