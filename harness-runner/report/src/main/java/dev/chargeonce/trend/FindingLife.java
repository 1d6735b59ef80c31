package dev.chargeonce.trend;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the nights of one subject said of one symptom, from when it was first seen. */
record FindingLife(String state, Sighting first, Sighting last, int nightsSeen, Sighting latestWord) {
    static final String STILL_OPEN = "still open";
    private static final List<String> WORST_FIRST = List.of(STILL_OPEN, NightLine.NOT_TESTED, NightLine.GONE);

    record Sighting(Night night, NightLine.Change change) {
        boolean showed() {
            return !change.state().equals(NightLine.GONE) && !change.state().equals(NightLine.NOT_TESTED);
        }
    }

    static List<FindingLife> allIn(List<NightLine> newestFirst) {
        Map<List<String>, List<Sighting>> sightings = new LinkedHashMap<>();
        for (NightLine line : newestFirst) {
            line.changes()
                    .forEach(change -> sightings
                            .computeIfAbsent(
                                    List.of(
                                            line.night().subject(),
                                            change.finding().symptom()),
                                    any -> new ArrayList<>())
                            .add(new Sighting(line.night(), change)));
        }
        return sightings.values().stream()
                .map(own -> of(own, newestFirst.get(0).night()))
                .sorted(Comparator.comparingInt(life -> WORST_FIRST.indexOf(life.state)))
                .toList();
    }

    private static FindingLife of(List<Sighting> newestFirst, Night newest) {
        List<Sighting> seen = newestFirst.stream().filter(Sighting::showed).toList();
        Sighting latest = newestFirst.get(0);
        // One night may run several subjects, so only a later day shows that this one is no longer run.
        boolean leftBehind = !dayOf(latest.night).equals(dayOf(newest));
        String state = !latest.showed() ? latest.change.state() : leftBehind ? NightLine.NOT_TESTED : STILL_OPEN;
        return new FindingLife(state, seen.get(seen.size() - 1), seen.get(0), seen.size(), latest);
    }

    private static String dayOf(Night night) {
        return night.began().replaceFirst("T.*", "");
    }
}
