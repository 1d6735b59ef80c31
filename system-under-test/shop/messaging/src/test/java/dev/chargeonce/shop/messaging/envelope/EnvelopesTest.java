package dev.chargeonce.shop.messaging.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.shop.contract.Payload;
import dev.chargeonce.shop.contract.PaymentCommand.RefundPayment;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopesTest {
    private final Payload command = new RefundPayment(UUID.randomUUID(), 300);
    private final String body = Envelopes.write(UUID.randomUUID(), command);

    @Test
    void readsWhatItWroteAndIgnoresNewFields() {
        assertThat(read(body)).isEqualTo(command);
        assertThat(read(body.replace("\"fee\"", "\"note\":1,\"fee\""))).isEqualTo(command);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[]", "not json"})
    void whatIsNoMessageIsPoison(String text) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(PoisonMessageException.class);
    }

    @ParameterizedTest
    @CsvSource({"RefundPayment, Unheard", "\"schemaVersion\":1, \"schemaVersion\":2", "\"fee\", \"tip\""})
    void anUnknownTypeOrVersionOrAMissingFieldIsPoison(String good, String bad) {
        assertThatThrownBy(() -> read(body.replace(good, bad))).isInstanceOf(PoisonMessageException.class);
    }

    private static Payload read(String text) {
        return Envelopes.read(text.getBytes(UTF_8));
    }
}
