package dev.chargeonce.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class StripeQueryTest {
    @Property(seed = "1", tries = 300)
    void aQuotedValueStaysText(
            @ForAll @StringLength(max = 16) @Chars({'\'', '"', '\\', ' ', 'O', 'R', ':', '-', ']', '주'}) String value) {
        var quoted = "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
        var query = StripeQuery.parse("metadata[" + quoted + "]:" + quoted, Set.of("metadata"));

        assertThat(query.test(field -> Json.object().put(value, value))).isTrue();
        assertThat(query.test(field -> Json.object().put(value, value + "x"))).isFalse();
    }

    @Property(seed = "1", tries = 300)
    void numbersCompareAsNumbers(@ForAll short amount, @ForAll short bound) {
        var object = Json.object().put("amount", amount);
        Predicate<String> matches = operator ->
                StripeQuery.parse("amount" + operator + bound, Set.of("amount")).test(object::path);

        assertThat(Stream.of("<", "<=", ":", ">=", ">").map(matches::test))
                .containsExactly(amount < bound, amount <= bound, amount == bound, amount >= bound, amount > bound);
    }
}
