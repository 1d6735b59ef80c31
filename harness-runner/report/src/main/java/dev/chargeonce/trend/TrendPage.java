package dev.chargeonce.trend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chargeonce.report.Glossary;
import dev.chargeonce.report.Pages;
import dev.chargeonce.verdict.Outcome;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What a trend's {@code report.html} shows: the life of each finding, and then the runs. */
record TrendPage(String verdict, String subject, String sentence, List<Life> lives, List<Run> runs) {
    /** {@code link} is empty if the run's page is not at hand. */
    record Moment(String label, String date, String link) {}

    record Life(
            String state,
            String look,
            String title,
            String claim,
            String property,
            String meaning,
            String subject,
            List<Moment> moments,
            String seenIn) {}

    record Link(String text, String href) {}

    record Run(NightLine line, String meaning, List<Link> links) {}

    static String of(Outcome outcome, List<NightLine> lines, Path out) {
        List<Life> lives =
                FindingLife.allIn(lines).stream().map(life -> life(life, out)).toList();
        String states = Stream.of(FindingLife.STILL_OPEN, NightLine.NOT_TESTED, NightLine.GONE)
                .map(state ->
                        lives.stream().filter(life -> life.state.equals(state)).count() + " " + state)
                .filter(count -> !count.startsWith("0"))
                .collect(joining(", "));
        TrendPage page = new TrendPage(
                outcome.label(),
                "trend of " + Pages.count(lines.size(), "run"),
                lives.isEmpty() ? "No run had a finding." : Pages.count(lives.size(), "finding") + ": " + states + ".",
                lives,
                lines.stream()
                        .map(line -> new Run(line, meaningOf(line.night().outcome()), links(line.night(), out)))
                        .toList());
        return Pages.render("trend", page, false);
    }

    private static String meaningOf(Outcome outcome) {
        return switch (outcome) {
            case HELD -> "Every property that could be checked held.";
            case VIOLATED -> "The system under test broke a property.";
            case INCONCLUSIVE -> "This run proves nothing. Look at the machine or the set-up.";
        };
    }

    private static Life life(FindingLife life, Path out) {
        List<Moment> moments =
                new ArrayList<>(List.of(seen("First seen", life.first(), out), seen("Last seen", life.last(), out)));
        if (life.state().equals(NightLine.GONE)) {
            Night night = life.latestWord().night();
            moments.add(new Moment("Gone since", Pages.date(night.began()), href(night, 0, out)));
        }
        Night.Symptom finding = life.last().change().finding();
        return new Life(
                life.state(),
                life.state().replace(' ', '-'),
                Glossary.titleOf(finding.symptom()),
                finding.claim(),
                finding.property(),
                Glossary.ofProperty(finding.property()),
                life.last().night().subject(),
                moments,
                Pages.count(life.nightsSeen(), "run"));
    }

    private static Moment seen(String label, FindingLife.Sighting sighting, Path out) {
        Night.Symptom finding = sighting.change().finding();
        String page = href(sighting.night(), finding.page(), out);
        return new Moment(
                label,
                Pages.date(sighting.night().began()),
                page.isEmpty() || finding.number() == 0 ? page : page + "#finding-" + finding.number());
    }

    private static List<Link> links(Night night, Path out) {
        return IntStream.range(0, night.pages().size())
                .mapToObj(index -> new Link(
                        night.pages().size() == 1 ? "Report" : "Report " + (index + 1), href(night, index, out)))
                .filter(link -> !link.href.isEmpty())
                .toList();
    }

    /** Relative, so that it still works when both folders are downloaded, and so that no name can make it another kind of URL. */
    private static String href(Night night, int index, Path out) {
        if (index < 0 || index >= night.pages().size()) {
            return "";
        }
        Path page = Path.of(night.pages().get(index));
        return !Files.isRegularFile(page)
                ? ""
                : StreamSupport.stream(out.relativize(page).spliterator(), false)
                        .map(name -> URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20"))
                        .collect(joining("/"));
    }
}
