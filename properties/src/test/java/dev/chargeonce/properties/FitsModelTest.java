package dev.chargeonce.properties;

import static dev.chargeonce.Script.KEY;
import static dev.chargeonce.Script.OTHER;
import static dev.chargeonce.Script.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.Script;
import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.InWorkload;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Told;
import dev.chargeonce.history.Standing;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitsModelTest {
    private static Script inWorkload() {
        return Script.charged()
                .add(now -> new InWorkload(now, KEY, "a", true, KEY, false))
                .add(now -> new Told(now, KEY, Standing.PAID));
    }

    /** Each request is a status and what is due, as in {@code 202:1000}. One for the whole price is a cancel. */
    private static Judgement judge(String requests, Standing ending, String ledger) {
        Script script = inWorkload();
        List<String> all = List.of(requests.split(" ", -1));
        for (int index = 0; index < all.size(); index++) {
            int number = index + 1;
            String[] words = all.get(index).split(":", -1);
            Amount due = new Amount(Long.parseLong(words[1]));
            script.add(now -> new Answered(
                    now,
                    KEY,
                    number,
                    Answered.Purpose.FOLLOW_UP,
                    Integer.parseInt(words[0]),
                    null,
                    due,
                    null,
                    null,
                    due.equals(PRICE)));
        }
        List<Long> refunds = Stream.of(ledger.split(" ", -1)).map(Long::valueOf).toList();
        refunds.forEach(script::refund);
        return script.books(
                        KEY,
                        ending,
                        List.of(PRICE),
                        refunds.stream().map(Amount::new).toList(),
                        1,
                        ending == Standing.UNDONE ? 1 : 0)
                .settleAndJudge();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            202:1000 202:1000 422:3000, PAID,   1000 1000
            202:1000 0:500,             PAID,   1000
            202:1000 0:500,             PAID,   1000 500
            202:1000 202:4200,          UNDONE, 1000 3200
            202:1000 422:4200,          PAID,   1000
            """)
    void eachOutcomeThatTheAnswersAllowHolds(String requests, Standing ending, String ledger) {
        Judgement judgement = judge(requests, ending, ledger);

        assertThat(judgement.properties().get("fits-model")).isInstanceOf(Verdict.Held.class);
        assertThat(judgement.outcome()).isEqualTo(Outcome.HELD);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            202:1000 202:1000 0:500, PAID,   1000 500
            202:1000,                UNDONE, 1000
            """)
    void onlyTheModelSeesThatTheSumIsWrong(String requests, Standing ending, String ledger) {
        assertThat(judge(requests, ending, ledger).violations())
                .extracting(violation -> violation.symptom().kind())
                .containsExactly(Symptom.Kind.REFUNDS_DO_NOT_ADD_UP);
    }

    @Test
    void aRivalMayBeRefusedButNotPaidToo() {
        Judgement refused = inWorkload()
                .paid()
                .opened(OTHER, KeyOpened.Role.BYSTANDER)
                .add(now -> new InWorkload(now, OTHER, "b", true, KEY, false))
                .answered(OTHER, Answered.Purpose.ORDER, 409, null)
                .books(OTHER, Standing.NONE, List.of(), List.of(), 0, 0)
                .settleAndJudge();
        Judgement paid = inWorkload()
                .paid()
                .placed(OTHER)
                .add(now -> new InWorkload(now, OTHER, "b", true, KEY, false))
                .books(OTHER, Standing.PAID, List.of(PRICE), List.of(), 1, 0)
                .settleAndJudge();

        assertThat(refused.outcome()).isEqualTo(Outcome.HELD);
        assertThat(paid.violations()).anyMatch(violation -> violation.symptom().kind() == Symptom.Kind.OVERSOLD);
    }

    @Test
    void aRunWithNoWorkloadDoesNotSpeakOfIt() {
        Judgement judgement = Script.charged().paid().settleAndJudge();

        assertThat(judgement.properties()).doesNotContainKey("fits-model");
        assertThat(judgement.notChecked()).doesNotContainKey("fits-model");
    }
}
