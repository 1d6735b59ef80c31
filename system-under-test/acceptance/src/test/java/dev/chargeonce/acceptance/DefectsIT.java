package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** A harness that has never caught a bug proves nothing. */
class DefectsIT {

    /** The defect for charged-once has a closer test below. */
    @ParameterizedTest(name = "{0} breaks {1} under {2}")
    @CsvFileSource(resources = "/one-defect-for-each-property.csv", numLinesToSkip = 1)
    @Tag("systems")
    void eachPropertyCatchesADefect(String defect, String property, String scenario, String options) throws Exception {
        assertCaught(defect, property, scenario, options);
    }

    @ParameterizedTest(name = "{0} breaks {1} under {2}")
    @CsvFileSource(
            resources = {"/other-defects.csv", "/clock-defects.csv"},
            numLinesToSkip = 1)
    @Tag("matrix")
    void everyOtherDefectIsCaught(String defect, String property, String scenario, String options) throws Exception {
        assertCaught(defect, property, scenario, options);
    }

    @ParameterizedTest(name = "{0} breaks {1} under {2}")
    @CsvFileSource(resources = "/redis-defects.csv", numLinesToSkip = 1)
    @Tag("matrix")
    @Tag("containers-matrix")
    void eachMistakeWithRedisIsCaught(String defect, String property, String scenario, String options)
            throws Exception {
        assertCaught(defect, property, scenario, options);
    }

    @ParameterizedTest(name = "{0} breaks {1} under {2}")
    @CsvSource({
        "in-memory-compensation, settles, crash-before-compensation",
        "expiry-frees-again, effect-once, expiry-race"
    })
    @Tag("matrix")
    @Tag("containers-matrix")
    void ticketingsOtherDefectsAreCaughtOnMySql(String defect, String property, String scenario) throws Exception {
        assertCaught(defect, property, scenario, TicketingIT.ON_MYSQL_AND_REDIS);
    }

    @ParameterizedTest(name = "{0} breaks {1}")
    @CsvSource({
        "pass-spent-first, effect-once",
        "seat-count-in-redis, seats-match-bookings",
        "redis-only-idempotency, same-answer",
        "in-memory-compensation, settles"
    })
    @Tag("matrix")
    void exploreFindsTicketingsDefectsOnMySqlAndRedis(String defect, String property) throws Exception {
        Launch launch = launchWith(defect, TicketingIT.ON_MYSQL_AND_REDIS, "explore", "--depth=2", "--fail-fast");

        assertThat(launch.endsWith(1).violated()).as(launch.output()).contains(property);
    }

    /** It needs one flow of five, which a run in a hurry comes to late, and the whole sweep takes a quarter of an hour. */
    @Test
    @Tag("matrix")
    void aPartOfTheSweepFindsASeatFreedTwiceOnMySqlAndRedis() throws Exception {
        Launch launch =
                launchWith("expiry-frees-again", TicketingIT.ON_MYSQL_AND_REDIS, "explore", "--actions=fail-after");

        assertThat(launch.endsWith(1).violated()).as(launch.output()).contains("effect-once");
    }

    @Test
    @Tag("matrix")
    void exploreFindsARefundCheckThatTakesNoLock() throws Exception {
        Launch launch = launchWith(
                "refund-check-unlocked", "--set=checkout=hosted", "explore", "--depth=2", "--budget=5m", "--fail-fast");

        assertThat(launch.endsWith(1).violated()).as(launch.output()).contains("refunded-once");
    }

    static void assertCaught(String defect, String property, String scenario, String options) throws Exception {
        Launch launch = launchWith(defect, options, "run", scenario).endsWith(1);
        String name = Path.of(scenario).getFileName().toString().replace(".yaml", "");

        assertThat(launch.result().get("violations"))
                .as(launch.output())
                .anyMatch(violation -> violation.get("property").asText().equals(property)
                        && violation.get("case").asText().startsWith(name));
    }

    static Launch launchWith(String defect, String options, String... command) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(command));
        arguments.add("--set=defect=" + defect);
        if (options != null) {
            arguments.addAll(List.of(options.split(" ")));
        }
        return Launch.withStack(arguments.toArray(String[]::new));
    }

    @ParameterizedTest(name = "{0} breaks {1} under {2}")
    @CsvSource({
        "keyless-charge, charged-once, crash-after-charge",
        "unawaited-send, no-lost-event, crash-before-publish"
    })
    @Tag("containers-matrix")
    void defectsAreCaughtInContainers(String defect, String property, String scenario) throws Exception {
        assertCaught(defect, property, scenario, null);
    }

    @Test
    @Tag("systems")
    void aDoubleChargeIsShownThenJudgedAgainFromItsFolder() throws Exception {
        Launch run = Launch.withStack("run", "crash-after-charge", "--set", "defect=keyless-charge");
        Launch check = Launch.of("check", run.folder().toString());

        assertThat(run.exitCode()).as(run.output()).isEqualTo(1);
        assertThat(run.output())
                .containsSubsequence(
                        "VIOLATED charged-once: order k-",
                        "was charged twice",
                        "charged pi_",
                        "KILLED before the reply",
                        "new key",
                        "charged pi_",
                        "replay: ");
        assertThat(run.folder().resolve(run.result().at("/violations/0/replay").asText()))
                .isRegularFile();
        assertThat(run.result().at("/findings/0/cause").asText()).isEqualTo("new-key-for-each-attempt");
        assertThat(run.result().at("/findings/0/source").toString())
                .contains("StripeGateway.java", "KeylessCharge.java");
        assertThat(check.exitCode()).isEqualTo(1);
        assertThat(check.output()).endsWith(run.output().substring(run.output().indexOf("VIOLATED charged-once")));
    }

    @Test
    @Tag("matrix")
    void oneRetryLimitInSeveralServicesIsOneFinding() throws Exception {
        Launch run = Launch.withStack(
                        "explore", "--actions=reject", "--fail-fast", "--set=defect=default-error-handler")
                .endsWith(1, "(10 tries)");

        assertThat(run.result().get("findings")).as(run.output()).hasSize(1);
    }

    @Test
    @Tag("matrix")
    void aReplayFailsBeforeTheFixAndHoldsAfterIt() throws Exception {
        Launch run = Launch.withStack(
                "run", "expiry-race", "--system", Launch.TICKETING.toString(), "--set", "defect=expiry-frees-again");
        String replay = run.folder().resolve("replays/1.yaml").toString();

        assertThat(run.violated()).contains("effect-once");
        assertThat(Launch.withStack("replay", replay, "--times", "2").output()).contains("reproduced 2 of 2");
        assertThat(Launch.withStack("replay", replay, "--set", "defect=none").exitCode())
                .isZero();
    }
}
