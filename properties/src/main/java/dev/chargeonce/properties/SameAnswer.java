package dev.chargeonce.properties;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.InWorkload;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A repeated key gets the same order; another body under it is refused; a fresh key is never taken for a repeat. */
final class SameAnswer extends KeyProperty {
    private static final int CONFLICT = 409;

    private record OrderId(int stack, String id) {}

    @Override
    public String name() {
        return "same-answer";
    }

    @Override
    public Optional<String> lacks(CheckableFacts facts) {
        return Optional.of("idempotency key for some flow")
                .filter(any -> facts.lacks().contains(CheckableFacts.Lack.IDEMPOTENCY_KEY));
    }

    @Override
    public Verdict check(History history) {
        List<Violation> violations = new ArrayList<>();
        Map<OrderId, Key> keyByOrder = new HashMap<>();
        for (Story story : history.stories()) {
            for (String order : orderIds(story)) {
                Key first = keyByOrder.putIfAbsent(new OrderId(story.stack(), order), story.key());
                if (first != null) {
                    violations.add(
                            violation(story, new Problem(Kind.ORDERS_MERGED, "was merged into the order of " + first)));
                }
            }
        }
        if (super.check(history) instanceof Verdict.Violated violated) {
            violations.addAll(violated.violations());
        }
        return Verdict.of(violations, history.sent().size(), "keys");
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        List<Problem> problems = new ArrayList<>();
        int stored = story.last(Observed.class)
                .map(observed -> observed.orders().size())
                .orElse(0);
        int orders = Math.max(stored, orderIds(story).size());
        if (orders > 1) {
            problems.add(new Problem(Kind.SEVERAL_ORDERS, "became " + orders + " orders under one key"));
        }
        if (story.answers(Answered.Purpose.OTHER_BODY).stream().anyMatch(Answered::accepted)) {
            problems.add(new Problem(Kind.OTHER_BODY_ACCEPTED, "was accepted again with another body"));
        }
        List<Answered> answers = story.answers(Answered.Purpose.ORDER);
        Optional<Answered> refusal = answers.stream().filter(Answered::refused).findFirst();
        if (story.orderAccepted()) {
            refusal.ifPresent(answer -> problems.add(
                    new Problem(Kind.ACCEPTED_AND_REFUSED, "was both accepted and refused with " + answer.status())));
        } else if (story.restsAs(Standing.NONE) && !answers.isEmpty() && !sharesItsSetUp(story)) {
            // A twin's body has just been accepted under another key, so only its key can be what was refused.
            boolean twinRefused = story.opened().role() == KeyOpened.Role.TWIN && refusal.isPresent();
            if (twinRefused || answers.stream().allMatch(answer -> answer.status() == CONFLICT)) {
                problems.add(new Problem(Kind.FRESH_KEY_REFUSED, "had a fresh key but was refused as a repeat"));
            }
        }
        return problems;
    }

    /** Another order may have taken the last of the stock, and a conflict is one way to say so. */
    private static boolean sharesItsSetUp(Story story) {
        return story.last(InWorkload.class).filter(InWorkload::shares).isPresent();
    }

    private static List<String> orderIds(Story story) {
        return story.answers(Answered.Purpose.ORDER).stream()
                .flatMap(answer -> Stream.ofNullable(answer.orderId()))
                .distinct()
                .toList();
    }
}
