package dev.chargeonce.explain;

import static dev.chargeonce.history.Standing.OPEN;
import static dev.chargeonce.history.Standing.PAID;
import static dev.chargeonce.history.Standing.UNDONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.history.Event.SourceRead;
import dev.chargeonce.history.Frame;
import dev.chargeonce.properties.Symptom.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Each mistake is told apart from those that leave the same symptom. */
class ExplainerTest {
    private static final String DELIVER = "pay deliver commands";
    private static final String WORK = "pay commit insert:inbox,payments";
    private static final String OFFSET = "pay offset-commit commands";
    private static final String LOST = " | result dropped";

    private static Tale charging() {
        return new Tale(List.of(DELIVER, "pay call charge | charges a", WORK, OFFSET));
    }

    private static Tale relaying() {
        return new Tale(List.of(
                "shop commit insert:outbox | event e",
                "shop commit update:outbox | event e",
                "shop produce commands | event e",
                "shop commit update:outbox | event e"));
    }

    private static Optional<Mistake> mistakeIn(Tale tale) {
        return tale.explain().diagnosis().map(Diagnosis::mistake);
    }

    private static Tale chargedTwice(Tale tale, String firstKey, String secondKey) {
        return tale.then(
                "kill-after",
                Kind.CHARGED_AGAIN,
                PAID,
                1,
                DELIVER,
                "pay call charge | charges " + firstKey,
                "kill pay",
                DELIVER,
                "pay call charge | charges " + secondKey + " | at a.Card.charge(Card.java:12) a.Pay.on(Pay.java:30)",
                WORK);
    }

    @Test
    void aDoubleChargeIsToldWithItsCostCauseAndFix() {
        Explanation explanation =
                chargedTwice(chargedTwice(charging(), "a", "b"), "c", "d").explain();

        assertThat(explanation.sentences())
                .containsExactly(
                        "The customer was charged twice for one order, which is 42.00 EUR too much. In all, 2 orders"
                                + " went wrong in this way, and 84.00 EUR is in the wrong hands.",
                        "pay charged the card, was killed before it recorded that, and charged again under a new"
                                + " idempotency key. Derive the key from the order, and send the same one in every"
                                + " attempt.");
        assertThat(explanation.service()).contains("pay");
    }

    @Test
    void theGatewaysKeysTellWhyTheMoneyMovedAgain() {
        assertThat(mistakeIn(chargedTwice(charging(), "keyless", "keyless"))).contains(Mistake.NO_GATEWAY_KEY);
        assertThat(mistakeIn(chargedTwice(charging(), "a", "a"))).contains(Mistake.GATEWAY_KEY_EXPIRED);
    }

    @Test
    void theSourceIsTheLineOfTheStepThatMattersWithItsTextIfThatWasAtHand() {
        Frame frame = new Frame("a.Card", "charge", "Card.java", 12);
        Tale tale = chargedTwice(charging(), "a", "b");

        assertThat(tale.explain().source().orElseThrow().place()).hasToString("a/Card.java:12");

        Source source = tale.with(new SourceRead(
                        0, "pay", frame, "src/a/Card.java", 11, List.of("    if (x) {", "        pay();")))
                .explain()
                .source()
                .orElseThrow();
        assertThat(source.place()).hasToString("src/a/Card.java:12");
        assertThat(source.excerpt()).containsExactly("   11  if (x) {", ">  12      pay();");
        assertThat(source.callers()).extracting(Object::toString).containsExactly("a/Pay.java:30");
    }

    @Test
    void aChargeThatIsKeptIsAnUnknownOutcomeOnlyIfItsAnswerWasLost() {
        Function<String, Tale> kept = call -> charging()
                .then("lose-reply", Kind.MONEY_KEPT, UNDONE, 0, DELIVER, call, "pay commit insert:inbox", OFFSET);

        assertThat(mistakeIn(kept.apply("pay call charge | charges a | struck lost")))
                .contains(Mistake.UNKNOWN_TAKEN_FOR_FAILURE);
        assertThat(mistakeIn(kept.apply("pay call charge | charges a"))).isEmpty();
    }

    @Test
    void aChargeThatIsKeptIsTheCompensationsFaultIfThatCameBeforeAnyOutcome() {
        String call = "pay call charge | charges a | struck held";
        String reply = "pay commit insert:outbox | event reply";
        String undo = DELIVER + " | event undo";

        assertThat(mistakeIn(charging().then("delay-reply", Kind.MONEY_KEPT, UNDONE, 0, DELIVER, call, undo, reply)))
                .contains(Mistake.COMPENSATION_CAME_FIRST);
        assertThat(mistakeIn(charging().then("delay-reply", Kind.MONEY_KEPT, UNDONE, 0, DELIVER, call, reply, undo)))
                .contains(Mistake.UNKNOWN_TAKEN_FOR_FAILURE);
    }

    @Test
    void anOrderThatIsPaidWithNoMoneyTookAnAnswerForMoreThanItSaid() {
        assertThat(mistakeIn(
                        charging().then("any", Kind.PAID_WITHOUT_MONEY, PAID, 1, DELIVER, "pay call charge", WORK)))
                .contains(Mistake.ACCEPTED_TAKEN_FOR_DONE);
    }

    private static Optional<Mistake> stuck(String... lines) {
        return mistakeIn(new Tale(List.of(DELIVER, WORK, OFFSET)).then("any", Kind.ORDER_STUCK, OPEN, 0, lines));
    }

    @Test
    void fourWaysToLoseARecordAreToldApartByTheOrderOfTheSteps() {
        assertThat(stuck(DELIVER, OFFSET, WORK + LOST, "kill pay")).contains(Mistake.OFFSET_COMMITTED_FIRST);
        assertThat(stuck(DELIVER, WORK + LOST, OFFSET)).contains(Mistake.ERROR_SWALLOWED);
        assertThat(stuck(DELIVER, WORK + LOST, WORK + LOST, WORK + LOST, OFFSET))
                .contains(Mistake.HANDLER_GIVES_UP);
        assertThat(stuck(
                        DELIVER,
                        "pay commit insert:inbox",
                        "pay commit insert:payments" + LOST,
                        "kill pay",
                        DELIVER,
                        OFFSET))
                .contains(Mistake.INBOX_COMMITTED_APART);
    }

    @Test
    void whereNoMistakeFitsItSaysSoAndShowsTheDifference() {
        Explanation explanation = new Tale(List.of(DELIVER, WORK, OFFSET))
                .then("any", Kind.ORDER_STUCK, OPEN, 0, DELIVER)
                .explain();

        assertThat(explanation.diagnosis()).isEmpty();
        assertThat(explanation.sentences().get(1))
                .isEqualTo(
                        "The evidence fits none of the common mistakes. Beside a good order, it lacks '" + WORK + "'.");
    }

    @Test
    void workIsRepeatedForADuplicateOnlyIfTheSameMessageCameTwice() {
        Function<String, Tale> repeated = second -> new Tale(List.of(DELIVER, WORK, OFFSET))
                .then("any", Kind.EFFECT_REPEATED, PAID, 1, DELIVER + " | event a", WORK, DELIVER + second, WORK);

        assertThat(mistakeIn(repeated.apply(" | event a"))).contains(Mistake.DUPLICATE_APPLIED);
        assertThat(mistakeIn(repeated.apply(" | event b"))).isEmpty();
    }

    private static Optional<Mistake> lostRow(int relayCommits) {
        List<String> lines = new ArrayList<>(List.of("shop commit insert:outbox | event e"));
        lines.addAll(Collections.nCopies(relayCommits, "shop commit update:outbox | event e"));
        return mistakeIn(relaying().then("any", Kind.EVENT_LOST, OPEN, 0, lines.toArray(String[]::new)));
    }

    @Test
    void aLostRowIsExplainedByHowMuchTheRelayDidToItBesideOneThatWasSent() {
        assertThat(lostRow(0)).isEmpty();
        assertThat(lostRow(1)).contains(Mistake.CLAIM_NEVER_FREED);
        assertThat(lostRow(2)).contains(Mistake.MARKED_WITHOUT_ACK);
        assertThat(lostRow(6)).contains(Mistake.RELAY_GIVES_UP);
    }

    @Test
    void twoOrdersUnderOneKeyAreARaceOnlyIfTheRequestsOverlapped() {
        String request = "shop serve POST /orders | lasts ";
        String insert = "shop commit insert:orders";
        Function<List<String>, Tale> twice = lines -> new Tale(List.of(request + 1, insert))
                .then("any", Kind.SEVERAL_ORDERS, PAID, 1, lines.toArray(String[]::new));

        assertThat(mistakeIn(twice.apply(List.of(request + 9, request + 9, insert, insert))))
                .contains(Mistake.CHECK_THEN_INSERT);
        assertThat(mistakeIn(twice.apply(List.of(request + 1, insert, "kill shop", request + 1, insert))))
                .contains(Mistake.KEY_FORGOTTEN);
    }

    @Test
    void aWebhookThatIsAnsweredBeforeItsCommitIsNotOneWhoseErrorWasSwallowed() {
        String webhook = "pay serve webhook paid | lasts ";
        Function<Integer, Tale> lost = lastsMs -> new Tale(List.of(webhook + 9, WORK))
                .then("any", Kind.ORDER_STUCK, OPEN, 0, webhook + lastsMs, WORK + LOST);

        assertThat(mistakeIn(lost.apply(0))).contains(Mistake.WEBHOOK_ACKED_EARLY);
        assertThat(mistakeIn(lost.apply(9))).contains(Mistake.ERROR_SWALLOWED);
    }

    @Test
    void aStepThatOnlyMemoryKnewOfIsForgottenWork() {
        String failure = "shop commit update:bookings";
        assertThat(mistakeIn(new Tale(List.of(failure, "shop commit insert:releases"))
                        .then("any", Kind.ORDER_STUCK, OPEN, 0, failure, "kill shop")))
                .contains(Mistake.UNFINISHED_WORK_FORGOTTEN);
    }

    @Test
    void otherOrdersSpeakForTheFindingOnlyIfTheyAgree() {
        Tale tale = new Tale(List.of(DELIVER, WORK, OFFSET))
                .then("any", Kind.ORDER_STUCK, OPEN, 0, DELIVER)
                .then("any", Kind.ORDER_STUCK, OPEN, 0, DELIVER, WORK + LOST, OFFSET);
        assertThat(mistakeIn(tale)).contains(Mistake.ERROR_SWALLOWED);

        tale.then("any", Kind.ORDER_STUCK, OPEN, 0, DELIVER, OFFSET, WORK + LOST);
        assertThat(mistakeIn(tale)).isEmpty();
    }
}
