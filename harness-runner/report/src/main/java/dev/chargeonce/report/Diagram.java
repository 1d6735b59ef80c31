package dev.chargeonce.report;

import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Story;
import dev.chargeonce.report.DiagramRows.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A sequence diagram of one order. The style sheet draws it as arrows between lanes or, on a narrow screen, as a list. */
record Diagram(String timeHeading, List<String> lanes, List<Part> parts) {
    private static final List<String> SERVERS = List.of("database", "key-value store", "broker", "gateway");
    private static final int MOST_SHOWN = 70;
    private static final int MOST_FOLDED = 400;
    private static final int NEAR_ROWS = 2;

    /** Lines that follow one another. With a {@code fold} they are hidden behind that text, until it is opened. */
    record Part(String fold, List<Line> lines) {}

    /**
     * An arrow over the lanes from {@code first} to {@code last}, a mark on one lane, or a band across all.
     *
     * @param route who speaks to whom, for when no lanes are drawn
     */
    record Line(String time, String route, String label, String detail, String look, int first, int last) {}

    static Diagram of(Story story, History history) {
        List<Row> rows = DiagramRows.of(story, history);
        List<String> lanes = rows.stream()
                .flatMap(row -> Stream.of(row.from(), row.to()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(name -> name.equals("client") ? -2 : SERVERS.indexOf(name)))
                .toList();
        long zeroMs = rows.isEmpty() ? 0 : rows.get(0).atMs();
        boolean brief =
                rows.isEmpty() || Elapsed.isShort(rows.get(rows.size() - 1).atMs() - zeroMs);
        List<Line> lines = rows.stream()
                .map(row ->
                        line(row, brief ? Pages.count(row.atMs() - zeroMs) : Elapsed.of(row.atMs() - zeroMs), lanes))
                .toList();
        return new Diagram(brief ? "ms" : "time", lanes, folded(rows, lines));
    }

    private static Line line(Row row, String time, List<String> lanes) {
        int from = lanes.indexOf(row.from());
        int to = row.to().isEmpty() ? from : lanes.indexOf(row.to());
        String shape = from < 0 ? "band" : from == to ? "mark" : from < to ? "arrow rightward" : "arrow leftward";
        // A label that begins in the right half would have too little room.
        boolean endsAtItsLane = Math.min(from, to) * 2 >= lanes.size() + (from == to ? 0 : 1);
        return new Line(
                time,
                row.to().isEmpty() ? row.from() : row.from() + " → " + row.to(),
                row.label(),
                row.detail(),
                (shape + (endsAtItsLane ? " far " : " ") + row.look()).strip(),
                Math.min(from, to),
                Math.max(from, to));
    }

    /** Shows what is near the evidence, and both ends. Each stretch between is folded. */
    private static List<Part> folded(List<Row> rows, List<Line> lines) {
        List<Part> parts = new ArrayList<>();
        int shown = 0;
        int roomInFolds = MOST_FOLDED;
        int foldFrom = 0;
        for (int index = 0; index < rows.size(); index++) {
            long waitMs = index == 0
                    ? 0
                    : rows.get(index).atMs() - rows.get(index - 1).atMs();
            boolean telling = index < NEAR_ROWS || !Elapsed.isShort(waitMs) || isNearEvidence(rows, index);
            if (index < rows.size() - NEAR_ROWS && (!telling || shown >= MOST_SHOWN)) {
                continue;
            }
            List<Line> skipped = lines.subList(foldFrom, index);
            if (!skipped.isEmpty()) {
                parts.add(fold(skipped, roomInFolds));
                roomInFolds = Math.max(0, roomInFolds - skipped.size());
            }
            if (!Elapsed.isShort(waitMs)) {
                parts.add(new Part("", List.of(remark("nothing for " + Pages.seconds(waitMs / 1e3)))));
            }
            parts.add(new Part("", List.of(lines.get(index))));
            shown++;
            foldFrom = index + 1;
        }
        return parts;
    }

    private static boolean isNearEvidence(List<Row> rows, int index) {
        return rows.subList(Math.max(0, index - NEAR_ROWS), Math.min(rows.size(), index + NEAR_ROWS + 1)).stream()
                .anyMatch(Row::isEvidence);
    }

    private static Part fold(List<Line> skipped, int room) {
        if (skipped.size() == 1) {
            return new Part("", skipped);
        }
        List<Line> kept = new ArrayList<>(skipped.subList(0, Math.min(room, skipped.size())));
        if (kept.size() < skipped.size()) {
            kept.add(remark("and " + (skipped.size() - kept.size()) + " more in the history"));
        }
        return new Part(skipped.size() + " more steps", kept);
    }

    private static Line remark(String text) {
        return new Line("", "", text, "", "band", 0, 0);
    }
}
