package dev.chargeonce.scenario;

import static dev.chargeonce.Samples.scenario;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chargeonce.Samples;
import dev.chargeonce.fault.Fault;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.StepPattern;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.fault.kind.Delay;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Document;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFileTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "{do: kill-afer, at: commit}~unknown action 'kill-afer'; did you mean 'kill-after'?",
                "{do: kill-after, att: commit}~unknown field 'att'; did you mean 'at'?",
                "{do: kill-after, at: paymnt commit}~did you mean 'payment'?",
                "{do: kill-after, at: payment comit}~did you mean 'commit'?",
                "{do: kill-after}~'at' is missing",
                "{do: kill-after, at: commit, repeat: 2}~kill-after takes no 'repeat'",
                "{do: fail-after, at: commit}~does not apply to a commit step",
                "{do: delay-reply, at: commit}~needs 'for' or 'until'",
                "{do: delay-reply, at: commit, for: 500}~expected a duration with its unit",
                "{do: delay-reply, at: commit, for: retryBudgit}~did you mean 'retryBudget'?",
                "{do: reject, at: produce, error: UNKNOWN_SERVER}~did you mean 'UNKNOWN_SERVER_ERROR'?",
                "{do: reject, at: command, error: 40001}~did you mean 'OOM'?",
                "{do: fail-statement, at: commit}~does not apply to a commit step",
                "{do: kill-before, at: statement}~does not apply to a statement step",
                "{do: delay-reply, at: commit, until: statement}~cannot wait for a statement",
                "{do: read-only, at: statement, when: final, for: 1s}~cannot wait for a statement",
                "{do: read-only, at: call}~needs 'for'",
                "{do: read-only, at: call, for: 1s, node: kafka}~'kafka' is no database server",
                "{do: fail-table, at: call, for: 1s}~'table' is missing",
                "{do: fail-table, at: statement, when: start, for: 1s}~'table' is missing",
                "{do: fail-table, at: statement, for: 1s, statements: write}~did you mean 'writes'?",
                "{do: fail-after, at: call, error: lasting}~fail-after has none",
                "{do: expire, at: commit}~does not apply to a commit step",
                "{do: cut, at: commit, link: postgress, for: 1s}~did you mean 'postgres'?",
                "{do: crash, at: commit, node: all}~unknown node 'all'",
                "{do: repeat-in-turn, when: final}~unknown moment 'final'",
                "{do: reject, at: call, error: 200}~from 400 to 599",
                "{do: reject, at: call, at: commit}~'at' is given twice",
                "{do: reject, at: call]~not valid YAML"
            })
    void aMistakeIsNamedWithItsFileAndLine(String fault, String message) {
        assertThatThrownBy(() -> scenario("about: mine\nfaults:\n  - " + fault + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith("mine.yaml:3: ")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"passing, 503", "Lasting, 400", "429, 429"})
    void anErrorOverHttpIsAStatus(String typed, String status) {
        Scenario read = scenario("faults: [{do: reject, at: call, error: " + typed + "}]");

        assertThat(read.parts().get(0).faults().get(0).fields()).containsEntry("error", status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1500ms", "1.5s", "1.5 S", "PT1.5S"})
    void readsAFileAsPeopleSaveAndTypeIt(String duration) {
        Scenario read =
                scenario("\uFEFFAbout: 결제 지연\r\n\r\nFAULTS:\r\n  - {Do: Delay-Reply, at: Payment CALL charge, for: "
                        + duration + "}\r\n");

        Fault fault = read.parts().get(0).faults().get(0);
        assertThat(read.about()).isEqualTo("결제 지연");
        assertThat(fault.kind()).isEqualTo(Delay.REPLY);
        assertThat(fault.at()).hasToString("payment call charge");
        assertThat(fault.hold().length()).isEqualTo(Duration.ofMillis(1_500));
    }

    @ParameterizedTest
    @CsvSource({"true, AT_ONCE", "false, AT_RESTART", "never, NEVER"})
    void evictionIsAFlagOrAName(String evict, Restart.Eviction meaning) {
        assertThat(scenario("faults: [{do: kill-after, at: commit, evict: " + evict + "}]")
                        .parts()
                        .get(0)
                        .faults()
                        .get(0)
                        .action())
                .hasFieldOrPropertyWithValue("restart.evict", meaning);
    }

    @Test
    void refusesAFileThatItsAliasesMakeHugeOrEndless() {
        String laughs = "a0: &a0 [x, x]\n"
                + IntStream.range(1, 40)
                        .mapToObj(n -> "a" + n + ": &a" + n + " [*a" + (n - 1) + ", *a" + (n - 1) + "]\n")
                        .collect(joining());

        assertThatThrownBy(() -> Samples.yaml(laughs))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("aliases expanded");
        assertThatThrownBy(() -> Samples.yaml("a: &a [*a]"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("aliases expanded");
    }

    @Test
    void refusesAFileWithNoEndWithoutReadingItAll() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] into, int from, int count) {
                Arrays.fill(into, from, from + count, (byte) read());
                return count;
            }
        };

        assertThatThrownBy(() -> Document.read("mine.yaml", endless))
                .isInstanceOf(BadInput.class)
                .hasMessage("mine.yaml: it exceeds the limit of 1000000 characters");
    }

    @Test
    void everyNamedScenarioReadsAndSaysWhenItDoesNotApply() {
        Map<String, Optional<String>> why = Catalogue.select(
                        List.of(),
                        Samples.system(EnumSet.of(SystemShape.Feature.DATABASE, SystemShape.Feature.GATEWAY)))
                .stream()
                .collect(toMap(Scenario::name, Scenario::whyNotApplicable));

        assertThat(why)
                .hasSize(54)
                .containsEntry("crash-after-charge", Optional.empty())
                .containsEntry("crash-before-publish", Optional.of("the system has no broker"));
    }

    @ParameterizedTest
    @CsvSource({
        "link: postgres, ''",
        "link: database, ''",
        "link: kafka, the system has no broker",
        "link: key-value, the system has no key-value store",
        "link: mysql, the system has no server named 'mysql'"
    })
    void aServerIsNamedOrMeantByItsRoleAndOneThatIsLackingIsNoMistake(String link, String why) {
        Scenario read = ScenarioFile.read(
                "mine",
                Samples.yaml("faults: [{do: cut, at: commit, for: 1s, " + link + "}]"),
                Samples.system(EnumSet.of(SystemShape.Feature.DATABASE)));

        assertThat(read.whyNotApplicable().orElse("")).isEqualTo(why);
    }

    @ParameterizedTest
    @CsvSource({
        "command commit, command, COMMIT",
        "command set pass:{id}, , COMMAND",
        "command command, command, COMMAND"
    })
    void aServiceMayBeNamedLikeAKindOfStep(String text, String service, StepKind kind) {
        assertThat(StepPattern.parse(text, List.of("command")))
                .extracting(StepPattern::service, StepPattern::kind)
                .containsExactly(service, kind);
    }

    @Test
    void anUnknownScenarioGetsTheNearestName() {
        assertThatThrownBy(() -> Catalogue.select(List.of("crash-after-chrge"), Samples.system(Set.of())))
                .hasMessage("unknown scenario 'crash-after-chrge'; did you mean 'crash-after-charge'?");
    }
}
