package dev.chargeonce.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.ExitedUnasked;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.Soaking;
import dev.chargeonce.history.History;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.verdict.Judgement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sentences that the terminal, the page and {@code result.json} share. */
final class Headline {
    /** One line of the table of properties. */
    record PropertyLine(String verdict, String name, String detail) {}

    private Headline() {}

    static String commandOf(History history) {
        return !history.all(Soaking.class).isEmpty()
                ? "soak"
                : history.all(Exploring.class).isEmpty() ? "run" : "explore";
    }

    static List<PropertyLine> properties(Judgement judgement) {
        return judgement.properties().entrySet().stream()
                .map(each -> line(each.getKey(), each.getValue()))
                .toList();
    }

    private static PropertyLine line(String name, Verdict verdict) {
        if (verdict instanceof Verdict.Held held) {
            return new PropertyLine("held", name, held.checked() + " " + held.unit());
        } else if (verdict instanceof Verdict.Violated violated) {
            return new PropertyLine(
                    "violated", name, times(violated.violations().size()));
        } else if (verdict instanceof Verdict.Known known) {
            return new PropertyLine("known", name, "violated " + times(known.violations()));
        }
        return new PropertyLine("inconclusive", name, ((Verdict.Inconclusive) verdict).reason());
    }

    static List<String> known(Judgement judgement) {
        return judgement.known().stream()
                .collect(groupingBy(Judgement.KnownViolation::entry, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(same -> "known until " + same.get(0).entry().until() + " ("
                        + same.get(0).entry().why() + "), seen " + times(same.size()) + ": "
                        + same.get(0).violation().claim())
                .toList();
    }

    static List<String> exits(History history) {
        Stream<String> crashes = history.all(Event.ArchiveDropped.class).stream()
                .map(crash -> "the JVM of " + crash.node()
                        + " crashed with the harness's class-data archive, and was started again without it");
        Stream<String> networks = history.all(Event.NetworkUnseen.class).stream()
                .map(unseen -> "the network of " + unseen.service()
                        + (unseen.closed()
                                ? " was closed, but a try at another address would not have been seen: "
                                : " was only watched, so a short connection around the wire may have been missed: ")
                        + unseen.why())
                .distinct();
        return Stream.concat(
                        Stream.concat(networks, crashes),
                        history.all(ExitedUnasked.class).stream()
                                .collect(groupingBy(ExitedUnasked::node, TreeMap::new, counting()))
                                .entrySet()
                                .stream()
                                .map(node -> node.getKey() + " exited by itself " + times(node.getValue())
                                        + " under a fault, and was started again"))
                .toList();
    }

    static String times(long count) {
        return count == 1 ? "once" : count + " times";
    }
}
