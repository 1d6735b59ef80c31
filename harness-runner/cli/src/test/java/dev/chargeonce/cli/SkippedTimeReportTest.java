package dev.chargeonce.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.report.ReportFiles;
import dev.chargeonce.report.TextReport;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that took 9 s on the machine, and a day of the system's time. */
class SkippedTimeReportTest {
    private static final Key KEY = Key.of(1);
    private static final Set<String> IDS = Set.of(KEY.text());
    private static final long NEXT_DAY_MS = Duration.parse("PT24H3M0.312S").toMillis();
    private static final long END_MS = Duration.ofHours(26).toMillis();

    @TempDir
    Path folder;

    private final List<Event> events = new ArrayList<>();

    private void step(long atMs, StepKind kind, StepResult result) {
        StepName name = new StepName("shop", kind, kind == StepKind.CALL ? "charge" : "insert:orders");
        events.add(new Event.Step(atMs, atMs, events.size(), "shop", name, IDS, result));
    }

    private void charge(long atMs) {
        step(atMs, StepKind.CALL, StepResult.DONE);
        events.add(new Event.Money(
                atMs, Event.Money.Kind.CHARGE, "pi_" + atMs, null, new Amount(1_230), null, IDS, null, null, "USD"));
    }

    private void order(String whyRealTime) {
        var facts = new CheckableFacts(true, false, false, false, List.of(), List.of(), false, Set.of(), Policy.NONE);
        events.add(new Event.RunStarted(0, Event.FORMAT, 1, "local", "shop.yaml", Map.of(), facts, null, null));
        events.add(new Event.ClockUsed(0, whyRealTime));
        events.add(new Event.CasePlanned(0, "case", "scenario", List.of(), false, "", null, null));
        events.add(new Event.KeyOpened(
                0, KEY, "case", "pay", new Amount(1_230), Standing.PAID, Event.KeyOpened.Role.TARGET, "USD"));
        step(0, StepKind.COMMIT, StepResult.DONE);
        charge(40);
        var paid = new Event.Observed.Order("PAID", Standing.PAID);
        events.add(new Event.Observed(50, KEY, List.of(paid), List.of(), List.of(), Map.of(), null));
    }

    private void roundEnded(long atMs, Long realMs) {
        events.add(new Event.RoundEnded(atMs, List.of(KEY), Event.RoundEnded.Rest.SETTLED, 1, List.of(), realMs));
    }

    private String report() {
        Judgement judgement = Judge.judge(new History(events));
        ReportFiles.write(judgement, folder);
        return new TextReport(judgement, folder).conclusion();
    }

    private JsonNode result() throws IOException {
        return new ObjectMapper().readTree(folder.resolve("result.json").toFile());
    }

    @Test
    void stepsHaveTheSystemsTimeAndLengthsTheMachines() throws IOException {
        order(null);
        LongStream.range(100, 120).forEach(atMs -> step(atMs, StepKind.CALL, StepResult.DROPPED));
        roundEnded(600_000, 4_000L);
        charge(NEXT_DAY_MS);
        events.add(new Event.Watched(END_MS, Duration.ofHours(25).toMillis()));
        events.add(new Event.RunEnded(END_MS, 9_000L));

        assertThat(report())
                .containsSubsequence(
                        "was charged twice (12.30 USD + 12.30 USD)",
                        "             40 ms  call charge",
                        "more in the history",
                        "24 h 3 min 0.312 s  call charge",
                        "9.0 s (26 h of the system's time)",
                        "Watched 25 h more of the system's time.");
        assertThat(folder.resolve("report.html"))
                .content(UTF_8)
                .contains(">24 h 3 min 0.312 s<", "nothing for 24 h 3 min");
        assertThat(folder.resolve("junit.xml")).content(UTF_8).contains("time=\"9.0\"");
        assertThat(result().get("seconds").asDouble()).isEqualTo(9);
        assertThat(result().at("/findings/0/seconds").asDouble()).isEqualTo(4);
        assertThat(result().get("systemSeconds").asLong()).isEqualTo(END_MS / 1_000);
    }

    @Test
    void aRunThatIsCutShortDoesNotCountWhatItSkippedAsItsLength() throws IOException {
        order(null);
        roundEnded(600_000, 4_000L);
        step(NEXT_DAY_MS, StepKind.COMMIT, StepResult.DONE);

        assertThat(report()).contains("cut short");
        assertThat(result().get("seconds").asDouble()).isEqualTo(4);
    }

    @Test
    void aRunOnRealTimeSaysWhyAndWhatItHasNotSeen() {
        order("shop is no JVM");
        roundEnded(4_000, null);
        events.add(new Event.RunEnded(9_000, null));

        assertThat(report())
                .containsSubsequence(
                        "HELD",
                        "9.0 s, seed 1. On real time, as shop is no JVM.",
                        "what comes later than the quiet time");
    }
}
