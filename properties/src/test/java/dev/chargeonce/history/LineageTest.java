package dev.chargeonce.history;

import static dev.chargeonce.history.StepKind.COMMIT;
import static dev.chargeonce.history.StepKind.PRODUCE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineageTest {
    private static final Key A = Key.of(0xa);
    private static final Key B = Key.of(0xb);

    private final Lineage lineage = new Lineage();

    LineageTest() {
        lineage.open(A);
        lineage.open(B);
    }

    @Test
    void followsAKeyThroughIdsThatTheSystemMade() {
        lineage.learn(COMMIT, List.of(A.text(), "order"));
        lineage.learn(PRODUCE, List.of("order", "event"));

        assertThat(lineage.keysOf(List.of("event"))).containsExactly(A);
    }

    @Test
    void aBatchNeitherTeachesNorUnteaches() {
        lineage.learn(PRODUCE, List.of(A.text(), "event-a"));
        lineage.learn(COMMIT, List.of(B.text(), "event-b"));

        assertThat(lineage.learn(COMMIT, List.of("event-a", "event-b", "claim")))
                .containsExactly(A, B);
        assertThat(lineage.keysOf(List.of("claim"))).isEmpty();
        assertThat(lineage.keysOf(List.of("event-a"))).containsExactly(A);
    }

    @Test
    void anIdTaughtByTwoKeysOrSeenInSetUpBelongsToNone() {
        lineage.share(List.of("merchant"));
        lineage.learn(PRODUCE, List.of(A.text(), "product", "merchant"));

        assertThat(lineage.learn(COMMIT, List.of(B.text(), "product", "merchant", "order-b")))
                .containsExactly(B);
        assertThat(lineage.keysOf(List.of("product", "merchant"))).isEmpty();
        assertThat(lineage.keysOf(List.of("order-b"))).containsExactly(B);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payment-commands",
                "2027-01-02T15:03:43.123456Z",
                "InventoryReservationFailedEvent",
                "COMPENSATION_PARTIAL",
                "pm_card_chargeDeclined",
                "r7f3a9c21d0"
            })
    void ordinaryWordsAreNotIds(String word) {
        assertThat(Ids.in(word)).isEmpty();
    }

    @Property(seed = "1", tries = 200)
    void findsIdsWhereverTheyAreWrapped(@ForAll long high, @ForAll long low, @ForAll("wrappers") String wrapper) {
        String uuid = new UUID(high, low).toString();
        String key = Key.of(high).text();
        String token = "pi_3Nq8ZbLkdIwHu7ix0" + Long.toUnsignedString(low, 36);

        assertThat(Ids.in(wrapper.replace("@", uuid.toUpperCase(Locale.ROOT)))).containsExactly(uuid);
        assertThat(Ids.in(wrapper.replace("@", key))).containsExactly(key);
        assertThat(Ids.in("{\"id\":\"" + token + "\"}")).containsExactly(token);
    }

    @Provide
    Arbitrary<String> wrappers() {
        return Arbitraries.of("@", "\"@\"", "charge-@", "saga_@_refund", "a%5D=@&b", "/orders/@/cancel", "주문@번");
    }
}
