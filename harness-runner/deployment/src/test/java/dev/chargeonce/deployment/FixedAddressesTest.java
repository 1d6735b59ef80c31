package dev.chargeonce.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.input.BadInput;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which addresses a system file leads to the wire. */
class FixedAddressesTest {
    private static final String REST = """
            retryBudget: 1s
            longestTimer: 1s
            flows:
              pay: {expect: paid, requests: [{post: shop/orders, body: {key: "${key}"}}]}
            outcome: {get: "shop/orders/${key}", status: $.status, paid: paid}
            """;
    private static final String SHOP = "services: {shop: {jar: shop.jar, database: shop}}\n";

    @TempDir
    Path folder;

    private SystemFile read(String text) throws IOException {
        return SystemFileReader.read(
                Files.writeString(folder.resolve("system.yaml"), text + REST), Map.of(), Technologies.kinds());
    }

    private List<String> addresses(String text, String target) throws IOException {
        return new FixedAddresses(read(text))
                .of(target).stream()
                        .map(entry -> entry.host() + ":" + entry.port())
                        .toList();
    }

    @Test
    void aDialectsHostNeedsNoMappingAndYieldsToOne() throws IOException {
        String file = SHOP + "gateway: {dialect: toss}\nhosts: {'api.tosspayments.com:80': shop, pg.test: gateway}\n";

        assertThat(addresses(file, "gateway")).containsExactly("pg.test:80", "pg.test:443", "api.tosspayments.com:443");
    }

    @Test
    void theOnlyServerOfAKindIsAtItsUsualPortOfLocalhost() throws IOException {
        assertThat(addresses(SHOP, "postgres")).containsExactly("localhost:5432");
    }

    @Test
    void oneOfTwoIsOnlyWhereTheFileSays() throws IOException {
        String file = SHOP + "servers: {a: redis, b: redis}\nhosts: {cache: a, 'localhost:6380': b}\n";

        assertThat(addresses(file, "a")).containsExactly("cache:6379");
        assertThat(addresses(file, "b")).containsExactly("localhost:6380");
    }

    @Test
    void aMappingIsEnoughToGetAServer() throws IOException {
        assertThat(read(SHOP + "hosts: {db: mysql, 'localhost:9092': kafka}\n")
                        .service("shop")
                        .servers())
                .containsExactlyInAnyOrder("mysql", "kafka");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "{'https://pay.test': shop} | expected a host's name",
                "{'pay.test:70000': shop} | expected a host's name",
                "{10.0.0.256: shop} | expected a host's name",
                "{pay.test: shpo} | did you mean 'shop'",
                "{pay.test: shop, PAY.test: shop} | is mapped twice"
            })
    void aMistakeInAHostNamesItsLine(String hosts, String complaint) {
        assertThatThrownBy(() -> read("hosts: " + hosts + "\n" + SHOP))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("system.yaml:1:", complaint);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "database: a, login: {user: shop, password: \"x'; drop\"} | no space, quote or backslash",
                "database: a, login: {user: 'a\"b', password: x} | a user's name",
                "login: {user: shop, password: x} | needs a 'database'",
                "database: a, login: {user: shop, password: other} | with another password"
            })
    void aLoginThatCannotBeMadeIsRefused(String fields, String complaint) {
        String shop = "shop: {jar: shop.jar, database: shop, login: {user: shop, password: secret}}";

        assertThatThrownBy(() -> read("services: {" + shop + ", b: {jar: b.jar, " + fields + "}}\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(complaint);
    }
}
