package dev.chargeonce.shop.messaging.envelope;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CauseTest {
    private static final String PARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-00";

    @Test
    void keepsTheTraceAndItsFlagsInANewSpan() {
        assertThat(Cause.of("id", PARENT).traceparent())
                .matches("00-0af7651916cd43dd8448eb211c80319c-[0-9a-f]{16}-00")
                .isNotEqualTo(PARENT);
    }

    @Test
    void startsATraceInPlaceOfAMalformedOne() {
        assertThat(Cause.of("id", "00-oops").traceparent()).matches("00-[0-9a-f]{32}-[0-9a-f]{16}-01");
    }

    @Test
    void isCurrentOnlyWhileItsWorkRuns() {
        Cause cause = Cause.of("id", PARENT);

        assertThat(cause.call("step", Cause::current)).isEqualTo(cause);
        assertThat(Cause.current().id()).isEqualTo("unknown");
    }
}
