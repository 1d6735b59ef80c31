package dev.chargeonce.trend;

import dev.chargeonce.report.Glossary;
import dev.chargeonce.report.Pages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One night, beside the earlier ones of its subject. */
public record NightLine(
        Night night, String date, String blame, String keys, String length, String recovery, List<Change> changes) {
    static final String GONE = "gone";
    static final String NOT_TESTED = "not tested";

    /** {@code state} is new, repeated, gone or not tested. */
    public record Change(String state, Night.Symptom finding) {
        String look() {
            return state.replace(' ', '-');
        }

        String title() {
            return Glossary.titleOf(finding.symptom());
        }
    }

    static List<NightLine> newestFirst(List<Night> nights) {
        Map<String, Map<String, Night.Symptom>> openOfSubject = new HashMap<>();
        Deque<NightLine> lines = new ArrayDeque<>();
        for (Night night : nights) {
            lines.push(new NightLine(
                    night,
                    Pages.date(night.began()),
                    switch (night.outcome()) {
                        case HELD -> "";
                        case VIOLATED -> "the system";
                        case INCONCLUSIVE -> "the machine or the set-up";
                    },
                    Pages.count(night.keys()),
                    Pages.seconds(night.seconds()),
                    night.recoverySeconds() == 0 ? "" : Pages.seconds(night.recoverySeconds()),
                    changes(night, openOfSubject.computeIfAbsent(night.subject(), any -> new LinkedHashMap<>()))));
        }
        return List.copyOf(lines);
    }

    private static List<Change> changes(Night night, Map<String, Night.Symptom> open) {
        List<Change> changes = new ArrayList<>();
        Map<String, Night.Symptom> unseen = new LinkedHashMap<>(open);
        for (Night.Symptom finding : night.findings()) {
            changes.add(new Change(unseen.remove(finding.symptom()) == null ? "new" : "repeated", finding));
            open.put(finding.symptom(), finding);
        }
        for (Night.Symptom finding : unseen.values()) {
            changes.add(new Change(night.tests(finding) ? GONE : NOT_TESTED, finding));
            if (night.tests(finding)) {
                open.remove(finding.symptom());
            }
        }
        return changes;
    }

    public List<String> remarks() {
        return Stream.concat(
                        changes.stream()
                                .map(change -> change.state + ": " + change.finding.property() + ": "
                                        + change.finding.claim()),
                        night.doubts().stream())
                .toList();
    }
}
