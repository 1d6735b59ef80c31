package dev.chargeonce.system;

import dev.chargeonce.api.store.Query;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Standing;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that show what the system believes. All but {@code outcome} and the invariants run once for each order. */
public record Books(
        OrderLookup outcome,
        Map<String, Standing> standings,
        @Nullable Query payments,
        @Nullable Query refunds,
        List<Effect> effects,
        Map<String, Query> invariants,
        Map<Query, AmountUnit> units) {

    /** With no query, the gateway counts it. */
    public record Effect(
            CheckableFacts.Effect terms,
            @Nullable Query done,
            @Nullable Query undone) {}

    /** Missing for a count, and for money if the file states no unit. Both are whole numbers. */
    public Optional<AmountUnit> unitOf(Query query) {
        return Optional.ofNullable(units.get(query));
    }

    public Standing standingOf(String status) {
        return standings.getOrDefault(status.toLowerCase(Locale.ROOT), Standing.OPEN);
    }

    /** Whether the queries of payments and refunds name this table. */
    public boolean keepMoneyIn(String table) {
        Pattern word = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(table) + "(?!\\w)");
        return Stream.of(payments, refunds)
                .filter(Objects::nonNull)
                .anyMatch(query -> word.matcher(query.text()).find());
    }

    /** Whether no query picks rows by any of these, which twins share. */
    boolean pickByNoneOf(Collection<String> shared) {
        Stream<Query> ofEffects = effects.stream().flatMap(effect -> Stream.of(effect.done, effect.undone));
        return Collections.disjoint(outcome.parameters(), shared)
                && Stream.concat(Stream.of(payments, refunds), ofEffects)
                        .filter(Objects::nonNull)
                        .allMatch(query -> Collections.disjoint(query.parameters(), shared));
    }
}
