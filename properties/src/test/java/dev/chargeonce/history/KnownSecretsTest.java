package dev.chargeonce.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownSecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "BANK_KEY_LIVE~oak tree 1~oak tree 1",
                "BANK_KEY~oak/tree+2~oak%2Ftree%2B2",
                "DB_PASS~birch-tree-3~YmlyY2gtdHJlZS0zOg",
                "Authorization~Bearer maple-tree-4~maple-tree-4",
                "args~--spring.datasource.password=cedar-tree-5~cedar-tree-5",
                "CACHE_URL~redis://:alder-tree-6@cache:6379~alder-tree-6"
            })
    void aValueGivenUnderASecretsNameIsBlankedWhereverItStands(String name, String value, String repeated) {
        KnownSecrets.learn(name, value);

        assertThat(KnownSecrets.hide("no account for x" + repeated + ".")).isEqualTo("no account for x[hidden].");
    }

    @ParameterizedTest
    @CsvSource({
        "Idempotency-Key, Request-Id-7",
        "KEY_SERIALIZER, org.example.Strings8",
        "TOKEN_TTL, PT30M-or-so",
        "paymentKey, $.payment.key9"
    })
    void aSettingAboutKeysIsNoSecret(String name, String value) {
        KnownSecrets.learn(name, value);

        assertThat(KnownSecrets.hide(value)).isEqualTo(value);
    }

    @Test
    void aPlainWordIsBlankedOnlyInWhatTheSystemWrote() {
        KnownSecrets.learn("PASSWORD", "juniper");

        assertThat(KnownSecrets.hide("juniper commit insert:orders")).startsWith("juniper");
        assertThat(Secrets.scrub("cannot log in with juniper to junipers"))
                .isEqualTo("cannot log in with [hidden] to junipers");
    }
}
