package dev.chargeonce;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.Answered.Purpose;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Money;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.Event.RunEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.verdict.Judge;
import dev.chargeonce.verdict.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Writes out a small history: a paid order in good order, which a test then spoils in one way. */
public final class Script {
    public static final Key KEY = Key.of(1);
    public static final Key OTHER = Key.of(2);
    public static final Amount PRICE = new Amount(4_200);

    private final List<Event> events = new ArrayList<>();
    private long nowMs;
    private long steps;

    public Script(CheckableFacts facts, String... actions) {
        add(now -> new RunStarted(now, Event.FORMAT, 1, "local", "shop.yaml", Map.of(), facts, null, null));
        add(now -> new CasePlanned(now, "case", "scenario", List.of(actions), false, "", null, null));
    }

    public static CheckableFacts everythingCheckable(boolean nearMissFails) {
        return new CheckableFacts(
                true,
                true,
                true,
                true,
                List.of(new CheckableFacts.Effect("stock", false, List.of())),
                List.of(),
                nearMissFails,
                Set.of(),
                Policy.NONE);
    }

    /** Accepted, committed, published and charged. What the books say is for the test to add. */
    public static Script charged(String... actions) {
        return new Script(everythingCheckable(false), actions)
                .placed(KEY)
                .row("e1", 10, 11, 12)
                .published("e1", 0)
                .money(Money.Kind.CHARGE, "pi_1", null, PRICE);
    }

    public Script placed(Key key) {
        return opened(key, KeyOpened.Role.TARGET)
                .answered(key, Purpose.ORDER, 201, "order-of-" + key)
                .step(StepKind.COMMIT, key);
    }

    public Script opened(Key key, KeyOpened.Role role) {
        return add(now -> new KeyOpened(now, key, "case", "pay", PRICE, Standing.PAID, role, null));
    }

    public Script answered(Key key, Purpose purpose, int status, String orderId) {
        return add(now -> new Answered(now, key, 0, purpose, status, orderId, null, null));
    }

    public Script refundAsked(int status, long due) {
        return add(now -> new Answered(now, KEY, 1, Purpose.FOLLOW_UP, status, null, new Amount(due), null));
    }

    public Script step(StepKind kind, Key key) {
        return add(now -> new Step(
                now, now, ++steps, "shop", new StepName("shop", kind, "subject"), Set.of(key.text()), StepResult.DONE));
    }

    public Script firedAtLastStep() {
        return add(now -> new FaultFired(now, KEY, 0, steps, "KILLED"));
    }

    public Script money(Money.Kind kind, String id, String parent, Amount amount) {
        return step(StepKind.CALL, KEY)
                .add(now -> new Money(now, kind, id, parent, amount, null, Set.of(KEY.text()), null, null, null));
    }

    public Script refund(long amount) {
        return money(Money.Kind.REFUND, "re_" + steps, "pi_1", new Amount(amount));
    }

    public Script row(String id, long begin, long position, long commit) {
        return add(
                now -> new RowCommitted(now, "outbox", id, "aggregate", Set.of(KEY.text()), begin, position, commit));
    }

    public Script published(String id, long offset) {
        return step(StepKind.PRODUCE, KEY)
                .add(now -> new Published(now, "topic", 0, offset, now, id, Set.of(KEY.text()), null, null, null));
    }

    public Script books(
            Key key, Standing standing, List<Amount> payments, List<Amount> refunds, long done, long undone) {
        List<Observed.Order> orders =
                standing == Standing.NONE ? List.of() : List.of(new Observed.Order(standing.name(), standing));
        return add(now -> new Observed(
                now, key, orders, payments, refunds, Map.of("stock", new Observed.Count(done, undone)), null));
    }

    public Script paid() {
        return books(KEY, Standing.PAID, List.of(PRICE), List.of(), 1, 0);
    }

    public Script undone(long... refundRows) {
        return books(
                KEY,
                Standing.UNDONE,
                List.of(PRICE),
                LongStream.of(refundRows).mapToObj(Amount::new).toList(),
                1,
                1);
    }

    public Script round(RoundEnded.Rest rest, String... waitingFor) {
        List<Key> keys = events.stream()
                .flatMap(event -> event instanceof KeyOpened opened ? Stream.of(opened.key()) : Stream.empty())
                .toList();
        return add(now -> new RoundEnded(now, keys, rest, 20_000, List.of(waitingFor), null));
    }

    public Script add(LongFunction<Event> event) {
        events.add(event.apply(++nowMs));
        return this;
    }

    public List<Event> events() {
        return List.copyOf(events);
    }

    public Judgement settleAndJudge() {
        return round(RoundEnded.Rest.SETTLED).judge();
    }

    public Script ended() {
        return add(now -> new RunEnded(now, null));
    }

    public Judgement judge() {
        return ended().judgeCutShort();
    }

    public Judgement judgeCutShort() {
        return Judge.judge(new History(events));
    }
}
