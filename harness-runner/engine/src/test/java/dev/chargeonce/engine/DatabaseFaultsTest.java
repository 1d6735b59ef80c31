package dev.chargeonce.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.plan.Trace;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that fail a statement, a table, or every write. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DatabaseFaultsTest extends FakeRuns {
    private static List<String> fired(Judgement judgement) {
        return judgement.history().all(Event.FaultFired.class).stream()
                .map(Event.FaultFired::description)
                .toList();
    }

    private static List<String> refused(Judgement judgement) {
        return judgement.history().all(Event.Step.class).stream()
                .filter(step -> step.result() == StepResult.FAILED || step.result() == StepResult.DROPPED)
                .map(step -> step.name().toString())
                .toList();
    }

    @Test
    void theControlLearnsTheStatementsAndEachCanBeFailed() {
        Judgement judgement = run(settings(), run -> {
            Trace trace = run.traces().get(0);
            assertThat(trace.statements())
                    .extracting(statement -> statement.name().subject())
                    .containsExactlyInAnyOrder(
                            "select:orders", "insert:orders", "update:orders", "insert:outbox", "update:outbox");
            assertThat(trace.tables()).containsExactly(Map.entry("shop", Set.of("orders", "outbox")));
            playing("[{do: fail-statement, at: statement}]").accept(run);
        });

        assertThat(fired(judgement)).hasSize(5).containsOnly("statement FAILED with BUSY");
        assertThat(judgement.history().stories().stream().flatMap(story -> story.struckSteps().stream()))
                .extracting(step -> step.name().kind())
                .hasSize(5)
                .containsOnly(StepKind.STATEMENT);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void aRepeatStrikesTheRetriesOfAStatement() {
        Judgement judgement = run(
                settings(),
                playing("[{do: fail-statement, at: 'statement update:orders', repeat: 3, error: lasting}]"));

        assertThat(fired(judgement)).hasSize(3).containsOnly("statement FAILED with FULL");
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @Test
    void aFailedReadThatIsTakenForNoRowIsFound() {
        String faults =
                "[{do: lose-reply, at: serve}, {do: fail-statement, at: 'statement select:orders', when: afterwards}]";

        assertThat(broken(run(settings(FakeShop.Quirk.TAKES_A_FAILED_READ_FOR_NO_ROW), playing(faults))))
                .contains("charged-once");
    }

    @Test
    void aDatabaseThatIsReadOnlyRefusesTheOpenCommitAndLaterWritesButNoRead() {
        Judgement judgement = run(settings(), playing("[{do: read-only, at: 'commit insert:orders', for: 2s}]"));

        assertThat(fired(judgement)).containsExactly("fakedb READ-ONLY for 2000 ms");
        assertThat(refused(judgement).stream().distinct())
                .containsExactly("shop commit insert:orders", "shop statement insert:orders");
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            at: serve, when: start, table: ORDERS          ~ select:orders
            at: serve, table: orders, statements: writes   ~ insert:orders
            at: 'statement insert:outbox'                  ~ insert:outbox
            """)
    void onlyWhatTouchesAFailingTableIsRefused(String options, String statement) {
        Judgement judgement = run(settings(), playing("[{do: fail-table, for: 2s, " + options + "}]"));

        assertThat(fired(judgement)).singleElement().asString().endsWith("FAIL with BUSY for 2000 ms");
        assertThat(refused(judgement)).hasSizeGreaterThan(1).containsOnly("shop statement " + statement);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "do: fail-table, at: serve, table: odrers, for: 1s",
                "do: fail-statement, at: 'statement select:inbox'"
            })
    void aFaultThatFailedNothingProvesNothing(String fault) {
        Judgement judgement = run(settings(), playing("[{" + fault + "}]"));

        assertThat(fired(judgement)).isEmpty();
        assertThat(judgement.outcome()).isEqualTo(Outcome.INCONCLUSIVE);
    }
}
