package dev.chargeonce.engine.observe;

import dev.chargeonce.api.RunFailure;
import dev.chargeonce.api.commit.CommitAttempt;
import dev.chargeonce.api.commit.KnownDatabases;
import dev.chargeonce.api.store.Database;
import dev.chargeonce.api.store.Query;
import dev.chargeonce.engine.stack.Servers;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.AmountUnit;
import dev.chargeonce.history.Secrets;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the system file's queries, each on the server that has its database. */
public record Queries(Servers servers, KnownDatabases known) {
    /** A row's first column, and its column "currency" if it has one. */
    public record Figure(Amount amount, Optional<String> currency) {
        /** For a count. */
        public long number() {
            return amount.units().longValueExact();
        }
    }

    public List<Map<String, String>> rows(Query query, Map<String, ?> values) {
        query.requireParameters(values.keySet());
        return servers.store(query.database().server()).query(query, values);
    }

    public List<Figure> figures(Query query, Map<String, ?> values) {
        return figures(query, values, Optional.empty(), null);
    }

    /** With no unit, each must be a whole number. With one it is kept exactly, even if it is finer than the minor unit. */
    public List<Figure> figures(
            Query query, Map<String, ?> values, Optional<AmountUnit> unit, @Nullable String currency) {
        return rows(query, values).stream()
                .map(row -> new Figure(
                        amount(query, row.values().stream().findFirst().orElse(""), unit, currency),
                        row.entrySet().stream()
                                .skip(1)
                                .filter(column -> column.getKey().equalsIgnoreCase("currency")
                                        && !column.getValue().isBlank())
                                .map(column -> column.getValue().strip().toUpperCase(Locale.ROOT))
                                .findFirst()))
                .toList();
    }

    private static Amount amount(Query query, String text, Optional<AmountUnit> unit, @Nullable String currency) {
        Optional<BigDecimal> number = text.isEmpty() ? Optional.of(BigDecimal.ZERO) : AmountUnit.number(text);
        return number.map(value -> unit.orElse(AmountUnit.MINOR).read(value, currency))
                .filter(amount -> unit.isPresent() || amount.isWhole())
                .orElseThrow(
                        () -> new RunFailure(
                                query.place() + ": the query failed in '"
                                        + query.database().label() + "': it gave " + Secrets.scrub(text)
                                        + (number.isEmpty()
                                                ? ", not a number"
                                                : ", not a whole number; if that is money in the currency's major unit, add 'unit: major'")));
    }

    /** Runs a statement of the system file, whose commit no service has sent. */
    public void update(Query statement, Map<String, ?> values) {
        Database database = statement.database();
        CommitAttempt attempt =
                known.writesIn(database.server(), database.name()).attemptOfHarness();
        try {
            rows(statement, values);
        } finally {
            attempt.answer();
        }
    }
}
