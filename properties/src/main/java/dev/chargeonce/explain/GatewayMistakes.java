package dev.chargeonce.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Mistakes in how a service calls the gateway, and in what it makes of the answers. */
record GatewayMistakes(Evidence order) {
    private static final long MUCH_LATER_MS = 3_600_000;

    Optional<Diagnosis> repeatedMoney() {
        Story story = order.story;
        if (order.shows(Kind.CHARGED_AGAIN)) {
            return repeated(
                    story.moved(Event.Money.Kind.CHARGE, Event.Money.Kind.CAPTURE), "charged the card", "charged");
        }
        List<Event.Money> refunds = story.moved(Event.Money.Kind.REFUND);
        return refunds.stream().collect(groupingBy(Event.Money::amount, LinkedHashMap::new, toList())).values().stream()
                .filter(any -> order.shows(Kind.REFUNDED_AGAIN, Kind.PART_REFUNDED_AGAIN))
                .flatMap(alike -> repeated(alike, "made the refund", "refunded").stream())
                .findFirst();
    }

    private Optional<Diagnosis> repeated(List<Event.Money> entries, String did, String didAgain) {
        if (entries.size() < 2) {
            return Optional.empty();
        }
        String key = entries.get(0).gatewayKey();
        String laterKey = entries.get(1).gatewayKey();
        Mistake mistake = key == null || laterKey == null
                ? Mistake.NO_GATEWAY_KEY
                : key.equals(laterKey) ? Mistake.GATEWAY_KEY_EXPIRED : Mistake.NEW_KEY_FOR_EACH_ATTEMPT;
        String how = switch (mistake) {
            case NO_GATEWAY_KEY -> "with no idempotency key";
            case GATEWAY_KEY_EXPIRED -> "under a key that the gateway had forgotten by then";
            default -> "under a new idempotency key";
        };
        return order.callBehind(entries.get(0))
                .flatMap(first -> order.callBehind(entries.get(1))
                        .map(second -> Diagnosis.at(
                                second,
                                mistake,
                                did + between(first, second) + " and " + didAgain + " again " + how
                                        + delay(first, second),
                                first)));
    }

    private String between(Step first, Step second) {
        List<Step> commits = order.after(first).stream()
                .filter(step -> step.name().kind() == StepKind.COMMIT && step.number() < second.number())
                .toList();
        if (order.wasKilled(first, second.atMs()) && commits.stream().noneMatch(Evidence::isDone)) {
            return ", was killed before it recorded that,";
        }
        if (order.answerWasHidden(first) || first.result() == StepResult.FAILED) {
            return ", got no definite answer,";
        }
        return !commits.isEmpty() && !Evidence.isDone(commits.get(0)) ? ", failed to commit that," : ",";
    }

    private static String delay(Step first, Step second) {
        long gapMs = second.atMs() - first.atMs();
        return gapMs > MUCH_LATER_MS ? ", " + Elapsed.of(gapMs) + " later" : "";
    }

    Optional<Diagnosis> misreadAnswer() {
        return paidWithoutMoney().or(this::refundNotMade).or(this::chargeNotUndone);
    }

    private Optional<Diagnosis> paidWithoutMoney() {
        return Evidence.last(order.calls("charge", "capture"))
                .filter(call -> Evidence.isDone(call)
                        && order.story.charges().isEmpty()
                        && order.shows(Kind.PAID_WITHOUT_MONEY, Kind.NEVER_CHARGED))
                .map(call -> Diagnosis.at(
                        call,
                        Mistake.ACCEPTED_TAKEN_FOR_DONE,
                        "took the gateway's 2xx for a payment, but the charge was not final and never went through"));
    }

    private Optional<Diagnosis> refundNotMade() {
        if (!order.shows(Kind.REFUND_MISSING) || !order.story.refunds().isEmpty()) {
            return Optional.empty();
        }
        List<Step> calls = order.calls("refund");
        return Evidence.last(calls)
                .map(call -> Evidence.isDone(call)
                        ? Diagnosis.at(
                                call,
                                Mistake.ACCEPTED_TAKEN_FOR_DONE,
                                "took the gateway's 2xx for a refund, but the refund was not final and never went"
                                        + " through")
                        : Diagnosis.at(
                                call,
                                Mistake.REFUND_GIVEN_UP,
                                "tried the refund " + Words.times(calls.size())
                                        + " without success, and then treated the order as finished"));
    }

    private Optional<Diagnosis> chargeNotUndone() {
        List<Event.Money> charges = order.story.moved(Event.Money.Kind.CHARGE, Event.Money.Kind.CAPTURE);
        if (!order.shows(Kind.MONEY_KEPT, Kind.REFUND_MISSING)
                || charges.size() != 1
                || !order.calls("refund").isEmpty()) {
            return Optional.empty();
        }
        Event.Money charge = charges.get(0);
        // A charge that was pending is made after its call has ended.
        Optional<Step> charging = order.callBehind(charge)
                .or(() -> Evidence.last(order.calls("charge", "capture").stream()
                        .filter(call -> call.atMs() <= charge.atMs())
                        .toList()));
        return charging.flatMap(call -> compensationThatCameFirst(call)
                .or(() -> takenForFailure(call, charge)
                        .filter(any -> order.story.paymentRows().isEmpty())));
    }

    private Optional<Diagnosis> takenForFailure(Step call, Event.Money charge) {
        List<Step> repeats = order.after(call).stream()
                .filter(step -> step.name().equals(call.name()))
                .toList();
        Optional<Step> refusedRepeat = order.story.nearMisses().stream()
                .flatMap(miss -> order.callBehind(miss).stream())
                .filter(step -> repeats.contains(step) && step.result() == StepResult.FAILED)
                .findFirst();
        if (refusedRepeat.isPresent()) {
            return refusedRepeat.map(repeat -> Diagnosis.at(
                    repeat,
                    Mistake.REFUSED_REPEAT_TAKEN_FOR_DECLINE,
                    "charged the card, sent the charge again, and took the gateway's refusal of that repeat for a"
                            + " decline"));
        }
        Step lastTry = Evidence.last(repeats).orElse(call);
        boolean unanswered = order.answerWasHidden(lastTry)
                || !Evidence.isDone(lastTry)
                || (repeats.isEmpty() && order.wasKilled(call, call.endMs() + Evidence.MOMENT_MS));
        if (!unanswered && charge.atMs() <= lastTry.endMs()) {
            return Optional.empty();
        }
        return Optional.of(Diagnosis.at(
                lastTry,
                Mistake.UNKNOWN_TAKEN_FOR_FAILURE,
                (unanswered
                                ? "got no definite answer to a charge that went through"
                                : "was told that a charge was pending")
                        + ", and the order was given up as unpaid"));
    }

    /** The service was given another message for the order before it had recorded any outcome of the charge. */
    private Optional<Diagnosis> compensationThatCameFirst(Step call) {
        Step firstTry = order.where(step -> step.name().equals(call.name())).get(0);
        Optional<Step> command = order.before(firstTry).stream()
                .filter(step -> step.name().kind() == StepKind.DELIVER)
                .findFirst();
        return order.after(firstTry).stream()
                .filter(step -> Evidence.isDone(step) && order.fillsOutbox(step.name()))
                .findFirst()
                .flatMap(outcome -> order.triggerOf(outcome)
                        .filter(later -> later.name().kind() == StepKind.DELIVER
                                && command.filter(first -> !first.ids().equals(later.ids()))
                                        .isPresent())
                        .map(compensation -> Diagnosis.at(
                                outcome,
                                Mistake.COMPENSATION_CAME_FIRST,
                                "was told to undo the order before it had recorded the charge, and never refunded that"
                                        + " charge")));
    }
}
