package dev.chargeonce.properties;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.List;
import java.util.Optional;

/** Each effect other than money stands once, or is absent or undone once if the saga failed. */
final class EffectOnce extends KeyProperty {

    @Override
    public String name() {
        return "effect-once";
    }

    @Override
    public Optional<String> lacks(CheckableFacts facts) {
        return facts.effects().isEmpty() ? Optional.of("effects") : Optional.empty();
    }

    @Override
    List<Problem> problemsOf(Story story, CheckableFacts facts) {
        return facts.effects().stream()
                .flatMap(effect -> problemOf(story, effect, story.countOf(effect.name()), facts).stream())
                .toList();
    }

    private static Optional<Problem> problemOf(
            Story story, CheckableFacts.Effect effect, Observed.Count count, CheckableFacts facts) {
        String named = "its '" + effect.name() + "' effect";
        if (count.done() > 1) {
            return Optional.of(new Problem(
                    Kind.EFFECT_REPEATED, effect.name(), "had " + named + " applied " + times(count.done())));
        }
        if (count.undone() > count.done()) {
            return Optional.of(new Problem(
                    Kind.EFFECT_UNDONE_TOO_OFTEN,
                    effect.name(),
                    "had " + named + " undone " + times(count.undone())
                            + (count.done() == 0 ? ", though never applied" : "")));
        }
        if (!effect.belongsTo(story.opened().flow())) {
            return Optional.of(new Problem(
                            Kind.EFFECT_OF_ANOTHER_FLOW,
                            effect.name(),
                            "had " + named + " applied, though its flow has none"))
                    .filter(any -> count.done() > 0);
        }
        boolean stands = count.done() > count.undone();
        if (story.restsAs(Standing.NONE) && stands) {
            return Optional.of(
                    new Problem(Kind.EFFECT_WITHOUT_ORDER, effect.name(), "does not exist but " + named + " stands"));
        }
        boolean refundAsked = !story.refundsAsked().isEmpty();
        if (story.restsAs(Standing.PAID) && !stands && (!refundAsked || effect.keptAfterRefund())) {
            return Optional.of(
                    count.done() == 0
                            ? new Problem(Kind.EFFECT_MISSING, effect.name(), "is paid but " + named + " is missing")
                            : new Problem(
                                    Kind.EFFECT_WRONGLY_UNDONE, effect.name(), "is paid but " + named + " was undone"));
        }
        boolean mayBeKept = refundAsked && effect.keptAfterRefund() && !wasCancelledAsUnpaid(story, facts);
        if (story.restsAs(Standing.UNDONE) && stands && !mayBeKept) {
            return Optional.of(
                    new Problem(Kind.EFFECT_NOT_UNDONE, effect.name(), "is undone but " + named + " still stands"));
        }
        if (story.restsAs(Standing.UNDONE)
                && !stands
                && effect.keptAfterRefund()
                && !story.refundsPromised().isEmpty()
                && !story.promises().cancelMayHaveComeFirst()
                && !wasCancelledLaterThanInItsFlow(story)) {
            return Optional.of(new Problem(
                    Kind.EFFECT_NOT_KEPT,
                    effect.name(),
                    "was refunded on request, and " + named + ", which should stand, does not"));
        }
        return Optional.empty();
    }

    /** A workload may wait for an order to be paid, and then send a cancel that the file knows only from before that. */
    private static boolean wasCancelledLaterThanInItsFlow(Story story) {
        return story.isOfWorkload() && story.promises().dueForCancel().isPresent();
    }

    /** The ledger shows that the cancel beat the payment: nothing was charged, or all went back where a part was due. */
    private static boolean wasCancelledAsUnpaid(Story story, CheckableFacts facts) {
        return facts.gateway()
                && story.promises().cancelMayHaveComeFirst()
                && (story.charges().isEmpty()
                        || (story.refunds().equals(story.charges())
                                && !story.refundsAsked().containsAll(story.refunds())));
    }
}
