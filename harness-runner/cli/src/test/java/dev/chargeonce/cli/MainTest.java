package dev.chargeonce.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private static final String SYSTEM = """
            vars: {mode: {default: plain, oneOf: [plain, fancy]}}
            services:
              shop:
                command: [sh, -c, "printf 'no licence \\\\033[2J<file>\\\\n'; exit 7"]
                database: orders
                env: {URL: "${postgres.jdbcUrl}", MODE: "${mode}"}
            gateway: {dialect: stripe}
            retryBudget: 4s
            longestTimer: 2s
            flows:
              pay:
                expect: paid
                requests:
                  - post: shop/orders
                    headers: {Idempotency-Key: "${key}"}
                    body: {amount: "${amount}"}
            outcome: {sql: "select status from orders where key = :key", paid: [PAID]}
            """;

    @TempDir
    Path folder;

    private final StringWriter output = new StringWriter();

    private int chargeonce(String... arguments) {
        PrintWriter both = new PrintWriter(output);
        return Main.commandLine().setOut(both).setErr(both).execute(arguments);
    }

    private int run(String system, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("my system.yaml"), system);
        return chargeonce(
                Stream.concat(Stream.of("run", "--system", file.toString(), "--out", out().toString()), Stream.of(more))
                        .toArray(String[]::new));
    }

    private Path out() {
        return folder.resolve("out");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "database: orders~databse: orders~5: unknown field 'databse'; did you mean 'database'?",
                "postgres.jdbcUrl~postgres.jdbcURI~6: unknown placeholder 'postgres.jdbcURI'; did you mean 'postgres.jdbcUrl'?",
                "${mode}~${mod}~6: unknown placeholder 'mod'; did you mean 'mode'?",
                "dialect: stripe~dialect: strype~7: unknown dialect 'strype'; did you mean 'stripe'?",
                "retryBudget: 4s~retryBudget: 4~8: expected a duration with its unit",
                "retryBudget: 4s~retryBudget: {when: {}}~8: 'value' is missing",
                "longestTimer: 2s~longestTimer: [2s~10: not valid YAML",
                "shop/orders~shp/orders~14: unknown service 'shp'; did you mean 'shop'?",
                "${amount}~${amont}~16: unknown placeholder 'amont'; did you mean 'amount'?",
                "${key}~fixed~14: no request places the order",
                "= :key~= :kye~17: unknown parameter 'kye'; did you mean 'key'?",
                "= :key~= 1~17: the query must pick one key's orders"
            })
    void aMistakeInTheSystemFileIsNamedBeforeAnythingStarts(String right, String wrong, String message)
            throws IOException {
        assertThat(run(SYSTEM.replace(right, wrong))).isEqualTo(2);

        assertThat(output.toString()).contains("my system.yaml:" + message);
        assertThat(out()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "crash-after-chrage~did you mean 'crash-after-charge'?",
                "--set=mod=fancy~yaml:1: --set mod=fancy: unknown variable 'mod'; did you mean 'mode'?",
                "--set=mode=fancee~did you mean 'fancy'?",
                "missing.yaml~missing.yaml: no such file",
                "--runtime=containers~needs 'jar' or 'image'",
                "--toxiproxy=nowhere~A Toxiproxy URL looks like",
                "--seed=many~--seed"
            })
    void aMistakeInAnArgumentIsNamedBeforeAnythingStarts(String argument, String message) throws IOException {
        assertThat(run(SYSTEM, argument)).isEqualTo(2);

        assertThat(output.toString()).contains(message);
        assertThat(out()).doesNotExist();
    }

    @Test
    void aServiceThatWillNotStartIsInconclusiveAndItsLogStaysText() throws Exception {
        assertThat(run("\uFEFF" + SYSTEM.replace("\n", "\r\n"))).isEqualTo(3);

        assertThat(output.toString())
                .contains("INCONCLUSIVE", "no licence", "<file>")
                .doesNotContain("\033");
        assertThat(new ObjectMapper()
                        .readTree(out().resolve("result.json").toFile())
                        .get("verdict")
                        .asText())
                .isEqualTo("inconclusive");
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(out().resolve("junit.xml").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("<file>");
    }

    @Test
    void aRunFolderIsNeverOverwritten() throws IOException {
        Path earlier = Files.writeString(Files.createDirectory(out()).resolve("result.json"), "earlier");

        assertThat(run(SYSTEM)).isEqualTo(2);
        assertThat(earlier).hasContent("earlier");
    }

    @Test
    void listSaysWhichScenariosDoNotApplyAndWhy() throws IOException {
        assertThat(chargeonce(
                        "list",
                        "--system",
                        Files.writeString(folder.resolve("s.yaml"), SYSTEM).toString()))
                .isZero();

        assertThat(output.toString().lines())
                .hasSize(54)
                .anyMatch(line -> line.matches("broker-crash +does not apply: the system has no broker"));
    }
}
