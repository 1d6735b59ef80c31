package dev.chargeonce.gateway;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.AmountUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stripe's search query language. */
final class StripeQuery {
    private static final String QUOTED = "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"";
    private static final Pattern CLAUSE =
            Pattern.compile("\\s*(?:(?<joint>(?i:AND|OR))\\s+)?(?<not>-)?(?<field>[\\w.]+)" + "(?:\\[(?<key>" + QUOTED
                    + ")])?\\s*(?<operator>[<>]=?|[:~=])\\s*(?<value>" + QUOTED + "|[^\\s'\"]+)\\s*");
    private static final int MOST_CLAUSES = 10;

    private StripeQuery() {}

    /**
     * The test of an object, which is given as its fields by name.
     *
     * @throws IllegalArgumentException if Stripe would refuse the query
     */
    static Predicate<Function<String, JsonNode>> parse(String query, Set<String> searchable) {
        var clauses = new ArrayList<Predicate<Function<String, JsonNode>>>();
        var joints = new HashSet<String>();
        var clause = CLAUSE.matcher(query);
        for (int start = 0; start < query.length(); start = clause.end()) {
            if (!clause.region(start, query.length()).lookingAt()) {
                throw new IllegalArgumentException("The query is malformed at: " + query.substring(start));
            }
            if (!searchable.contains(clause.group("field"))) {
                throw new IllegalArgumentException("The field " + clause.group("field") + " cannot be searched");
            }
            if (start > 0) {
                joints.add(requireNonNullElse(clause.group("joint"), "AND").toUpperCase(Locale.ROOT));
            }
            clauses.add(
                    clause.group("not") == null ? test(clause) : test(clause).negate());
        }
        if (joints.size() > 1 || clauses.size() > MOST_CLAUSES) {
            throw new IllegalArgumentException("A query has at most 10 clauses, and cannot mix AND with OR");
        }
        return joints.contains("OR")
                ? object -> clauses.stream().anyMatch(test -> test.test(object))
                : object -> clauses.stream().allMatch(test -> test.test(object));
    }

    private static Predicate<Function<String, JsonNode>> test(Matcher clause) {
        var path = new ArrayList<>(List.of(clause.group("field").split("\\.", -1)));
        Optional.ofNullable(clause.group("key")).map(StripeQuery::unquoted).ifPresent(path::add);
        var accepts = comparison(clause.group("operator"), clause.group("value"));
        return object -> {
            var value = object.apply(path.get(0));
            for (var name : path.subList(1, path.size())) {
                value = value.path(name);
            }
            return accepts.test(value);
        };
    }

    private static Predicate<JsonNode> comparison(String operator, String written) {
        var wanted = unquoted(written).toLowerCase(Locale.ROOT);
        if (operator.equals(":")) {
            return written.equalsIgnoreCase("null")
                    ? value -> value.asText("").isEmpty()
                    : value -> value.asText("").toLowerCase(Locale.ROOT).equals(wanted);
        }
        if (operator.equals("~")) {
            return value -> value.asText("").toLowerCase(Locale.ROOT).contains(wanted);
        }
        var bound = AmountUnit.number(wanted)
                .orElseThrow(() -> new IllegalArgumentException(operator + " takes a number, not " + written));
        return value -> {
            int order = value.decimalValue().compareTo(bound);
            return value.isNumber() && operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        };
    }

    private static String unquoted(String text) {
        return text.startsWith("'") || text.startsWith("\"")
                ? text.substring(1, text.length() - 1).replaceAll("\\\\(.)", "$1")
                : text;
    }
}
