package dev.chargeonce.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A system with no database, no broker, no idempotency key and a provider of its own. */
@Tag("examples")
class KioskIT {
    private static final String LOST_REPLIES = "{each: step-and-flow, faults: [{do: lose-reply, at: call}]}";

    @TempDir
    Path folder;

    private Stranger kiosk() throws IOException {
        return Stranger.copy("kiosk", folder, UnaryOperator.identity());
    }

    @Test
    void itHoldsWhenRequestsAndRepliesAreLost() throws Exception {
        Launch run = kiosk().launch("explore", "--actions=lose-request,lose-reply,reject");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.result().get("coverage").fieldNames())
                .toIterable()
                .contains("kiosk serve POST /sales", "kiosk call charge", "kiosk call payout", "kiosk call refund");
    }

    @Test
    void aChargeThatCarriesOnlyItsAmountIsCaughtTwiceAndNoSecretIsStored() throws Exception {
        Launch run = kiosk().run(LOST_REPLIES, "--set=mode=keyless", "--set=password=hunter2Hunter2hunter2");

        assertThat(run.violated()).as(run.output()).contains("charged-once");
        assertThat(run.folder().resolve("report.html")).content(UTF_8).contains("selling", "[hidden]");
        for (String file : List.of("history.jsonl", "result.json", "report.html", "junit.xml", "replays/1.yaml")) {
            assertThat(run.folder().resolve(file))
                    .content(UTF_8)
                    .doesNotContain("4242424242424242", "s3cretT0ken", "hunter2");
        }
    }

    @Test
    void aFindingReplaysFromARunFolderThatWasMovedOnceItsCheckoutIsGone(@TempDir Path elsewhere) throws Exception {
        Launch run = kiosk().run(LOST_REPLIES, "--set=mode=keyless").endsWith(1, "charged-once");
        Path download = Files.move(
                run.folder(),
                run.folder().resolveSibling("moved " + run.folder().getFileName()));
        Files.move(folder.resolve("my system"), elsewhere.resolve("my system"));

        Process replay = Launch.launcher(
                        List.of("replay", download.resolve("replays/1.yaml").toString()))
                .directory(elsewhere.toFile())
                .start();

        assertThat(new String(replay.getInputStream().readAllBytes(), UTF_8))
                .contains("replaying on my system/kiosk.yaml", "reproduced 1 of 1");
        assertThat(replay.waitFor()).isOne();
    }

    @Test
    void aPriceThatOnlyTheReplyTellsIsChecked() throws Exception {
        Launch run = Stranger.copy(
                        "kiosk",
                        folder,
                        text -> text.replace("${amount}5", "${total}").replace("byAmount: true", ""))
                .run(LOST_REPLIES, "--set=mode=referenced");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output()).containsPattern("held +amounts-match");
    }

    /** The kiosk is still told cents, and its provider now takes dollars. */
    private static String inDollars(String file) {
        return file.replace("flows:", "amounts: major\nflows:")
                .replace("\"${amount}\"", "\"${amount.minor}\"")
                .replace("price: ${amount}5", "currency: USD\n    price: {amount: '${amount.minor}5', unit: minor}");
    }

    @Test
    void aProviderThatTakesDollarsIsFollowedByAmountsWithAFraction() throws Exception {
        Launch run = Stranger.copy("kiosk", folder, KioskIT::inDollars).run(LOST_REPLIES, "--set=mode=dollars");

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output()).containsPattern("held +amounts-match");
    }

    @Test
    void centsThatAreSentAsDollarsAreCaught() throws Exception {
        Stranger.copy("kiosk", folder, text -> inDollars(text).replace("byAmount: true", ""))
                .launch("trace", "--set=mode=referenced")
                .endsWith(1, "USD, 100 times as much");
    }

    @Test
    void aChargeThatComesAfterTheOrderIsFinalIsCaught() throws Exception {
        Launch run = kiosk().launch("trace", "--set=mode=late");

        assertThat(run.result().get("violations"))
                .as(run.output())
                .filteredOn(violation -> violation.get("property").asText().equals("charged-once"))
                .hasSize(run.result().get("keys").asInt() * 2 / 3);
    }

    @Test
    void anOrderThatCarriesNothingOfItsKeyIsFollowedByWhatSetUpMade() throws Exception {
        String setup = "setup: [{post: kiosk/carts, capture: {cart: $.id}}]\n    price:";

        Launch run = Stranger.copy(
                        "kiosk",
                        folder,
                        text -> text.replace("${uuid}", "${cart}").replace("price:", setup))
                .run("faults: [{do: lose-reply, at: call payout}]");

        assertThat(run.exitCode()).as(run.output()).isZero();
    }

    @Test
    void anEffectAtTheGatewayIsCounted() throws Exception {
        Launch run = Stranger.copy(
                        "kiosk",
                        folder,
                        text -> text.replace("does: payout, idempotencyKey: Request-Id", "does: payout"))
                .run(LOST_REPLIES);

        assertThat(run.violated()).as(run.output()).containsOnly("effect-once");
    }

    @ParameterizedTest
    @CsvSource({"2999-01-01, 0", "2020-01-01, 1"})
    void aKnownFindingPassesUntilItsDate(String until, int exitCode) throws Exception {
        String known =
                "known: [{property: [charged-once], case: '*call charge*', until: " + until + ", why: PAY-12}]\nsetup:";

        Launch run = Stranger.copy("kiosk", folder, text -> text.replace("\nsetup:", "\n" + known))
                .run("faults: [{do: lose-reply, at: call charge}]", "--set=mode=keyless");

        assertThat(run.exitCode()).as(run.output()).isEqualTo(exitCode);
        assertThat(run.output()).contains("was charged twice");
    }

    @Test
    void aServiceThatGoesAroundTheWireIsStoppedBeforeTheFirstOrder() throws Exception {
        try (ServerSocket decoy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Launch run = kiosk().launch("trace", "--set=forgotten=" + decoy.getLocalPort());

            assertThat(run.exitCode()).as(run.output()).isEqualTo(3);
            assertThat(run.output()).contains("went around the wire", "127.0.0.1:" + decoy.getLocalPort());
            assertThat(run.result().get("keys").asInt()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "get: \"kiosk/sales/~get: \"kiosk/sale/~kiosk.yaml:57: this found nothing",
                "${uuid}/refunds~${uuid}/refund~kiosk.yaml:55: POST /sales/${uuid}/refund got 404",
                "Bearer ${token}~Bearer stale~POST /sales got 401",
                "${gateway.url}/bank~https://${gateway.host}:${gateway.port}/bank~TLS cannot be read",
                "/bank/payouts~/bank/transfers~POST /bank/payouts, a route that it lacks",
                "url: /check~url: /score~no mapping of fraud answers POST /check",
                "byAmount: true~byAmount: false~no fault can be aimed at 'kiosk call charge'",
                "settles: 4s~require: {properties: [in-order]}~in-order is required, but"
            })
    void aMistakeInTheFileIsNamedAndNeverHolds(String right, String wrong, String message) throws Exception {
        Launch run = Stranger.copy("kiosk", folder, text -> text.replace(right, wrong))
                .launch("trace");

        assertThat(run.exitCode()).as(run.output()).isIn(1, 3);
        assertThat(run.output()).contains(message);
    }
}
