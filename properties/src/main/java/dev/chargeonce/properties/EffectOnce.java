package dev.chargeonce.properties;

import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Means;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.Story;
import java.util.List;
import java.util.Optional;

/** Each effect other than money stands once, or is absent or undone once if the saga failed. */
final class EffectOnce extends KeyProperty {

    @Override
    public String name() {
        return "effect-once";
    }

    @Override
    public Optional<String> lacks(Means means) {
        return means.effects().isEmpty() ? Optional.of("effects") : Optional.empty();
    }

    @Override
    List<String> faultsOf(Story story, Means means) {
        return means.effects().stream()
                .flatMap(effect -> faultOf(story, effect, story.countOf(effect.name())).stream())
                .toList();
    }

    private static Optional<String> faultOf(Story story, Means.Effect effect, Observed.Count count) {
        String named = "its '" + effect.name() + "' effect";
        if (count.done() > 1) {
            return Optional.of("had " + named + " applied " + times(count.done()));
        }
        if (count.undone() > count.done()) {
            return Optional.of("had " + named + " undone " + times(count.undone())
                    + (count.done() == 0 ? ", though never applied" : ""));
        }
        if (!effect.belongsTo(story.opened().flow())) {
            return Optional.of("had " + named + " applied, though its flow has none")
                    .filter(any -> count.done() > 0);
        }
        boolean stands = count.done() > count.undone();
        if (story.restsAs(Standing.NONE) && stands) {
            return Optional.of("does not exist but " + named + " stands");
        }
        boolean refundAsked = !story.refundsAsked().isEmpty();
        if (story.restsAs(Standing.PAID) && !stands && (!refundAsked || effect.keptAfterRefund())) {
            return Optional.of("is paid but " + named + (count.done() == 0 ? " is missing" : " was undone"));
        }
        if (story.restsAs(Standing.UNDONE) && stands && !(refundAsked && effect.keptAfterRefund())) {
            return Optional.of("is undone but " + named + " still stands");
        }
        if (story.restsAs(Standing.UNDONE)
                && !stands
                && effect.keptAfterRefund()
                && !story.refundsPromised().isEmpty()) {
            return Optional.of("was refunded on request, and " + named + ", which should stand, does not");
        }
        return Optional.empty();
    }
}
