package dev.chargeonce.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The providers' own Node libraries drive their dialects, and check each webhook's signature. */
@Tag("installed-servers")
class NodeSdksTest extends GatewayFixture {
    private static final Path FOLDER = Path.of("target", "node").toAbsolutePath();

    private String dialect = "stripe";

    @Override
    String dialect() {
        return dialect;
    }

    @Override
    List<String> events() {
        return List.of("*");
    }

    @Test
    void stripesLibraryDrivesItsDialect() throws Exception {
        var verified = driveAndVerify("stripe.mjs");

        assertThat(verified).contains("checkout.session.completed", "payment_intent.payment_failed", "charge.refunded");
        assertThat(moves()).containsExactly("CHARGE 4200", "REFUND 200", "CHARGE 700", "CHARGE 900");
    }

    @Test
    void portOnesLibraryDrivesItsDialect() throws Exception {
        gateway.close();
        dialect = "portone";
        gateway = start(events(), null);

        var verified = driveAndVerify("portone.mjs");

        assertThat(verified).contains("Transaction.Paid", "Transaction.PartialCancelled", "BillingKey.Issued");
        assertThat(moves()).containsExactly("CHARGE 5000", "REFUND 1000", "CHARGE 900");
    }

    /** The types of the webhooks, as the library has read them. */
    private List<String> driveAndVerify(String script) throws Exception {
        Files.createDirectories(FOLDER);
        if (!Files.exists(FOLDER.resolve("node_modules/stripe/package.json"))) {
            run(
                    "npm",
                    "install",
                    "--prefix",
                    ".",
                    "--no-audit",
                    "--no-fund",
                    "--ignore-scripts",
                    "stripe@23.4.0",
                    "@portone/server-sdk@0.19.0");
        }
        try (var source = getClass().getResourceAsStream("/node/" + script)) {
            Files.write(FOLDER.resolve(script), source.readAllBytes());
        }
        run("node", script, "drive", String.valueOf(gateway.address().getPort()));
        pass(Duration.ZERO);
        JSON.writeValue(FOLDER.resolve("webhooks.json").toFile(), webhooks);
        var verified = run("node", script, "verify", SECRET).lines().toList();
        assertThat(verified).isEqualTo(delivered());
        assertThat(ledger.unknownRoutes).isEmpty();
        return verified;
    }

    private static String run(String... command) throws Exception {
        var errors = FOLDER.resolve("stderr.txt");
        var process = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectError(errors.toFile())
                .start();
        var output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s", Files.readString(errors)).isZero();
        return output;
    }
}
