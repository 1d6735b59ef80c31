package dev.chargeonce.properties;

import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.History;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One claim about a run. */
public interface Property {

    /** The standard properties, then the system file's own invariants. */
    static List<Property> allFor(CheckableFacts facts) {
        Stream<Property> standard = Stream.of(
                new ChargedOnce(),
                new RefundedOnce(),
                new AmountsMatch(),
                new BooksAgree(),
                new SameAnswer(),
                new EffectOnce(),
                new NoLostEvent(),
                new NoGhostEvent(),
                new InOrder(),
                new Settles(),
                new FitsModel());
        return Stream.concat(standard, facts.invariants().stream().map(Invariant::new))
                .toList();
    }

    String name();

    /** What the system file would have to declare for this property to be checked, if it does not. */
    default Optional<String> lacks(CheckableFacts facts) {
        return Optional.empty();
    }

    /** One that is about something that the run did not try is left out, unless the system file requires it. */
    default boolean concerns(History history) {
        return true;
    }

    Verdict check(History history);
}
