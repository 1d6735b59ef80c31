package dev.chargeonce.explain;

import dev.chargeonce.Script;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.FaultFired;
import dev.chargeonce.history.Event.KeyOpened;
import dev.chargeonce.history.Event.Killed;
import dev.chargeonce.history.Event.Located;
import dev.chargeonce.history.Event.Published;
import dev.chargeonce.history.Event.RowCommitted;
import dev.chargeonce.history.Event.Step;
import dev.chargeonce.history.Frame;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Key;
import dev.chargeonce.history.Standing;
import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.StepName;
import dev.chargeonce.history.StepResult;
import dev.chargeonce.properties.Symptom;
import dev.chargeonce.properties.Symptom.Kind;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Causes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A history told in lines: a good order, and then one that went wrong. A line is a step, such as {@code pay commit
 * insert:payments}, and after each {@code |} comes a fact about it.
 */
final class Tale {
    private final Script script = new Script(Script.everythingCheckable(false));
    private final List<Violation> violations = new ArrayList<>();
    private Key key = Script.KEY;
    private long steps;
    private long position;

    Tale(List<String> good) {
        open("case");
        good.forEach(this::tell);
        script.books(key, Standing.PAID, List.of(Script.PRICE), List.of(), 1, 0);
    }

    private void open(String caseName) {
        key = Key.of(100 + script.events().size());
        script.add(now ->
                new KeyOpened(now, key, caseName, "pay", Script.PRICE, Standing.PAID, KeyOpened.Role.TARGET, "EUR"));
    }

    /** Adds an order whose case has one fault, and which ends with this symptom. */
    Tale then(String action, Kind symptom, Standing standing, int paymentRows, String... lines) {
        String caseName = "case " + violations.size();
        script.add(now -> new CasePlanned(now, caseName, "scenario", List.of(action), false, "", null, null));
        open(caseName);
        Stream.of(lines).forEach(this::tell);
        script.books(key, standing, Collections.nCopies(paymentRows, Script.PRICE), List.of(), 1, 0);
        violations.add(new Violation(new Symptom("property", symptom), key, "order " + key + " went wrong", 0));
        return this;
    }

    private void tell(String line) {
        List<String> parts = List.of(line.split(" \\| ", -1));
        String[] words = parts.get(0).split(" ", 3);
        if (words[0].equals("kill")) {
            script.add(now -> new Killed(now, words[1]));
            return;
        }
        StepName name = new StepName(words[0], StepKind.valueOf(constant(words[1])), words[2]);
        Set<String> ids = new HashSet<>(Set.of(key.text()));
        fact(parts, "event").ifPresent(event -> ids.add(idOf(event)));
        StepResult result = StepResult.valueOf(constant(fact(parts, "result").orElse("done")));
        long lastsMs = Long.parseLong(fact(parts, "lasts").orElse("1"));
        long number = ++steps;
        script.add(now -> new Step(now, now + lastsMs, number, words[0], name, ids, result));
        fact(parts, "charges")
                .ifPresent(gatewayKey -> script.add(now -> new Event.Money(
                        now,
                        Event.Money.Kind.CHARGE,
                        "pi_" + number,
                        null,
                        Script.PRICE,
                        gatewayKey.equals("keyless") ? null : gatewayKey,
                        ids,
                        null,
                        null,
                        null)));
        fact(parts, "struck").ifPresent(how -> script.add(now -> new FaultFired(now, key, 0, number, how)));
        fact(parts, "at")
                .ifPresent(frames -> script.add(now -> new Located(
                        now,
                        number,
                        words[0],
                        Stream.of(frames.split(" ", -1))
                                .map(frame -> Frame.parse(frame).orElseThrow())
                                .toList())));
        fact(parts, "event").filter(any -> result == StepResult.DONE).ifPresent(event -> {
            long at = ++position;
            if (name.kind() == StepKind.PRODUCE) {
                script.add(now -> new Published(now, name.subject(), 0, at, now, idOf(event), ids, null, null, null));
            } else if (name.subject().contains("insert:outbox")) {
                script.add(now -> new RowCommitted(now, "db.outbox", idOf(event), null, ids, at, at, at));
            }
        });
    }

    private String idOf(String event) {
        return key + "-" + event;
    }

    private static String constant(String label) {
        return label.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static Optional<String> fact(List<String> parts, String name) {
        return parts.stream()
                .skip(1)
                .filter(part -> part.startsWith(name + " "))
                .map(part -> part.substring(name.length() + 1))
                .findFirst();
    }

    Tale with(Event event) {
        script.add(now -> event);
        return this;
    }

    Explanation explain() {
        History history = new History(script.events());
        return new Explainer(history, new Causes(history, violations)).explain(violations);
    }
}
