package dev.chargeonce.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "Authorization: Bearer abc.def next~Authorization: [hidden] next",
                "headers=[Authorization:\"Basic c2s6\", Accept:x]~headers=[Authorization:[hidden], Accept:x]",
                "{\"password\": \"two words\", \"a\": 1}~{\"password\": [hidden], \"a\": 1}",
                "Authorization: Token abc123 next~Authorization: [hidden] next",
                "url?user=u&password=p4ss&x=1~url?user=u&password=[hidden]&x=1",
                "postgresql://me:p4ss@host/db~postgresql://me:[hidden]@host/db",
                "카드 4242-4242-4242-4242, 4000000000000002.~카드 [hidden], [hidden].",
                "order k-4242424242 of 4,200 at 1798761600000~order k-4242424242 of 4,200 at 1798761600000"
            })
    void scrubsWhatLooksLikeASecretAndNothingElse(String text, String scrubbed) {
        assertThat(Secrets.scrub(text)).isEqualTo(scrubbed);
    }

    @Property(seed = "1", tries = 200)
    void aDisguisedTokenIsStillAnId(@ForAll @AlphaChars @StringLength(min = 14, max = 100) String letters) {
        String disguised = Secrets.disguise(letters + "42");

        assertThat(disguised).doesNotContain(letters).isNotEqualTo(Secrets.disguise(letters + "43"));
        assertThat(Ids.in(disguised)).containsExactly(disguised);
    }

    @Test
    void aSetOfIdsKeepsItsKeysAndLosesItsTokens() {
        assertThat(Secrets.disguise(Set.of("k-0123456789", "4242424242424242")))
                .hasSize(2)
                .contains("k-0123456789")
                .doesNotContain("4242424242424242");
    }

    @ParameterizedTest
    @CsvSource({"2099999999, false", "2100000000, true", "2139999999, true", "2140000000, false"})
    void aNumberIsSerialInBinaryExactlyWhenItIsInText(long number, boolean serial) {
        assertThat(Ids.isSerial(number)).isEqualTo(serial);
        assertThat(Ids.in(String.valueOf(number))).hasSize(serial ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "dbPassword, x, true",
        "stripe, sk_test_4a7B9cD2eF5gH8iJ1k, true",
        "url, https://me:x@host, true",
        "defect, keyless-charge, false"
    })
    void aVariableIsASecretByItsNameOrItsShape(String name, String value, boolean secret) {
        assertThat(Secrets.mayBeOne(name, value)).isEqualTo(secret);
    }

    @Test
    void serialNumbersAreIdsOnlyInTheTelltaleRange() {
        assertThat(
                        Ids.in(
                                "{\"id\":2104000017,\"at\":1798761600,\"n\":17,\"ref\":\"order-2104000018\",\"long\":21040000170}"))
                .containsExactly("2104000017", "2104000018");
    }

    @Test
    void theNameOfARunFolderIsNoCardNumber() {
        assertThat(Secrets.scrub("runs/20270103-161155/logs 4242-4242-4242-4242"))
                .isEqualTo("runs/20270103-161155/logs [hidden]");
    }
}
