package dev.chargeonce.report;

import dev.chargeonce.history.Amount;
import dev.chargeonce.history.Cell;
import dev.chargeonce.history.CheckableFacts;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Answered;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Observed;
import dev.chargeonce.history.Event.RoundEnded;
import dev.chargeonce.history.Event.RunStarted;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Policy;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.soak.SoakJudge;
import dev.chargeonce.verdict.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/** Writes out the history of a shop with two services, order by order, and has it judged and reported. */
final class WrittenRun {
    static final String MARKUP = "<img src=x onerror=\"document.title=1\">";
    static final StepName CHARGE = new StepName("payment", StepKind.CALL, "charge");
    static final StepName CONFIRM = new StepName("order", StepKind.COMMIT, "update:orders");
    private static final Amount PRICE = new Amount(8_210);

    /** What becomes of an order after its fault. */
    enum Fate {
        PAID,
        CHARGED_TWICE,
        STUCK
    }

    private final RunStarted run;
    private final SoakJudge soakJudge;
    private final List<Event> events = new ArrayList<>();
    private final List<Key> round = new ArrayList<>();
    private final List<String> log = new ArrayList<>(List.of("Starting the payment service"));
    private long nowMs;
    private long steps;
    private int orders;
    private boolean isSoak;

    WrittenRun(String began) {
        var facts = new CheckableFacts(true, true, true, false, List.of(), List.of(), false, Set.of(), Policy.NONE);
        run = new RunStarted(0, Event.FORMAT, 7, "local", "shop.yaml", Map.of("mode", "a b"), facts, began, null);
        soakJudge = new SoakJudge(run, reader -> {});
        events.add(run);
        add(now -> new Event.CasePlanned(now, "control: pay", "control", List.of(), false, "", null, null));
        Key key = place("control: pay", KeyOpened.Role.TARGET);
        charge(key, "key-of-control");
        confirm(key, Fate.PAID);
        rest();
    }

    WrittenRun add(LongFunction<Event> event) {
        nowMs += 10;
        events.add(event.apply(nowMs));
        return this;
    }

    WrittenRun exploring() {
        return add(now -> new Event.Exploring(now, 1, 1, 1, "plan", List.of(CHARGE), List.of()));
    }

    WrittenRun soaking() {
        isSoak = true;
        return add(now -> new Event.Soaking(now, 1, 1, 1)).endInterval();
    }

    WrittenRun untried(String action, StepName step) {
        Cell cell = new Cell("cancel", step, 1, action, false);
        String name = "depth-1: cancel, " + action + " at " + step;
        return add(now -> new Event.LeftOut(now, name, Event.LeftOut.Reason.OVER_BUDGET, 1, cell));
    }

    /** One case, whose fault strikes the step and is over after {@code lastsMs}. */
    WrittenRun strike(String flow, String action, StepName at, long lastsMs, Fate fate) {
        String name = "depth-1: " + flow + ", " + action + " at " + at;
        String file = "faults: [{do: " + action + ", at: " + at + "}]\n";
        Cell cell = isSoak ? null : new Cell(flow, at, 1, action, false);
        add(now -> new Event.CasePlanned(now, name, "depth-1", List.of(action), false, file, cell, null));
        Key key = place(name, KeyOpened.Role.TARGET);
        charge(key, "first-key-" + orders);
        if (at.equals(CONFIRM)) {
            step(CONFIRM, key, StepResult.DROPPED);
        }
        add(now -> new Event.FaultFired(now, key, 0, steps, action.startsWith("kill") ? "KILLED" : "struck"));
        nowMs += lastsMs;
        add(now -> new Event.FaultEnded(now, key, 0, lastsMs > 0, at.service()));
        nowMs += lastsMs / 2;
        if (fate == Fate.CHARGED_TWICE) {
            charge(key, "second-key-" + orders);
        }
        confirm(key, fate);
        return this;
    }

    /** An order each second, beside the latest case. */
    WrittenRun load(int seconds) {
        String latest = events.stream()
                .filter(Event.CasePlanned.class::isInstance)
                .map(event -> ((Event.CasePlanned) event).name())
                .reduce("", (earlier, later) -> later);
        for (int second = 0; second < seconds; second++) {
            long nextMs = nowMs + 1_000;
            Key key = place(latest, KeyOpened.Role.BYSTANDER);
            charge(key, "key-" + orders);
            confirm(key, Fate.PAID);
            add(now -> new Event.Sampled(now, 0, Map.of("payment", 200L << 20)));
            nowMs = nextMs;
        }
        return this;
    }

    WrittenRun restFor(long ms) {
        nowMs += ms;
        return rest().endInterval();
    }

    private Key place(String caseName, KeyOpened.Role role) {
        Key key = Key.of(++orders);
        round.add(key);
        add(now -> new KeyOpened(now, key, caseName, "pay", PRICE, Standing.PAID, role, "KRW"));
        step(new StepName("order", StepKind.SERVE, "POST /orders"), key, StepResult.DONE);
        add(now -> new Answered(now, key, 0, Answered.Purpose.ORDER, 201, sagaOf(key), null, null));
        for (String table : List.of("orders", "lines", "stock", "points", "audit", "outbox")) {
            step(new StepName("order", StepKind.COMMIT, "insert:" + table), key, StepResult.DONE);
        }
        step(new StepName("order", StepKind.PRODUCE, "commands"), key, StepResult.DONE);
        return key;
    }

    private void charge(Key key, String gatewayKey) {
        step(new StepName("payment", StepKind.DELIVER, "commands"), key, StepResult.DONE);
        step(CHARGE, key, StepResult.DONE);
        events.add(new Event.Money(
                nowMs,
                Event.Money.Kind.CHARGE,
                "pi_3QxdAOXv7o2iee6NSsgDLg" + steps,
                null,
                PRICE,
                gatewayKey,
                Set.of(key.text()),
                null,
                null,
                "KRW"));
        log.add("saga " + sagaOf(key) + " charges under " + gatewayKey + " " + MARKUP);
    }

    private void confirm(Key key, Fate fate) {
        if (fate != Fate.STUCK) {
            step(CONFIRM, key, StepResult.DONE);
        }
        Standing standing = fate == Fate.STUCK ? Standing.OPEN : Standing.PAID;
        List<Observed.Order> rows = List.of(new Observed.Order(standing.name(), standing));
        add(now -> new Observed(now, key, rows, List.of(PRICE), List.of(), Map.of(), null));
    }

    private void step(StepName name, Key key, StepResult result) {
        add(now ->
                new Event.Step(now, now + 5, ++steps, name.service(), name, Set.of(key.text(), sagaOf(key)), result));
    }

    private static String sagaOf(Key key) {
        return "00000000-0000-4000-8000-00" + key.text().substring(2);
    }

    private WrittenRun rest() {
        List<Key> keys = List.copyOf(round);
        round.clear();
        boolean stuck = events.stream()
                .anyMatch(event -> event instanceof Observed seen
                        && keys.contains(seen.key())
                        && seen.standing() == Standing.OPEN);
        RoundEnded.Rest rest = stuck ? RoundEnded.Rest.STUCK : RoundEnded.Rest.SETTLED;
        return add(now -> new RoundEnded(now, keys, rest, 20_000, List.of(), null));
    }

    private WrittenRun endInterval() {
        soakJudge.add(List.copyOf(events));
        events.clear();
        return this;
    }

    Path reportIn(Path folder) throws IOException {
        if (!round.isEmpty()) {
            rest();
        }
        add(now -> new Event.RunEnded(now, null));
        Files.write(Files.createDirectories(folder.resolve("logs")).resolve("payment.log"), log);
        ReportFiles.write(isSoak ? endInterval().soakJudge.judgement() : Judge.judge(new History(events)), folder);
        return folder;
    }
}
