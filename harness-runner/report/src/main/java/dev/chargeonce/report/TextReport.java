package dev.chargeonce.report;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.history.Event.Skipped;
import dev.chargeonce.history.History;
import dev.chargeonce.history.KnownSecrets;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a person reads: a line for each scenario, then the evidence for each violation, then the verdict. */
public final class TextReport {
    private static final int MOST_DOUBTS = 10;
    private static final int MOST_CALLERS = 4;
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private final Judgement judgement;
    private final Path folder;
    private final StoredResult stored;

    public TextReport(Judgement judgement, Path folder) {
        this.judgement = judgement;
        this.folder = folder;
        this.stored = StoredResult.beside(judgement.history(), folder);
    }

    public Judgement judgement() {
        return judgement;
    }

    Path folder() {
        return folder;
    }

    /** Refuses a history of an older format that does not have what its result counted. */
    public void requireStoredCounts() {
        stored.requireCountsOf(judgement);
    }

    /** What a system under test wrote must not be able to steer a terminal, nor show a secret. */
    public static String harmless(String text) {
        return CONTROL_CHARACTER.matcher(KnownSecrets.hide(text)).replaceAll("?");
    }

    public String scenarioLine(String scenario) {
        List<Judgement.CaseVerdict> cases = judgement.casesOf(scenario);
        long faulted = cases.stream()
                .filter(each -> !each.planned().actions().isEmpty())
                .count();
        String evidence = faulted == 0
                ? cases.size() + " cases with no fault"
                : "fault fired in "
                        + cases.stream().filter(Judgement.CaseVerdict::fired).count() + " of " + cases.size()
                        + " cases";
        String leftOut = judgement.history().all(Skipped.class).stream()
                .filter(skipped -> skipped.scenario().equals(scenario))
                .map(skipped -> " (a part does not apply: " + skipped.why() + ")")
                .distinct()
                .collect(joining());
        return line(
                shout(judgement.outcomeOf(scenario)), scenario, cases.isEmpty() ? "did not run" : evidence + leftOut);
    }

    public static String skippedLine(String scenario, String why) {
        return line("-", scenario, "does not apply: " + why);
    }

    private static String line(String verdict, String scenario, String detail) {
        return harmless(String.format(Locale.ROOT, "%-12s  %-26s  %s", verdict, scenario, detail));
    }

    /** The violations and doubts of these scenarios, and the doubts about the run as a whole. */
    public String problems(Collection<String> scenarios) {
        List<String> blocks = new ArrayList<>();
        Finding.allIn(judgement).stream()
                .filter(finding -> scenarios.contains(finding.planned().scenario()))
                .forEach(finding -> blocks.add(explain(finding)));
        List<String> doubts = new ArrayList<>(judgement.doubts());
        for (String scenario : scenarios) {
            // Beside a violation, or a failure of the whole run, cases that could not be tried are only noise.
            if (judgement.outcomeOf(scenario) == Outcome.INCONCLUSIVE) {
                judgement.casesOf(scenario).stream()
                        .filter(each -> judgement.doubts().isEmpty() || each.fired())
                        .forEach(each -> each.doubts().stream()
                                .limit(1)
                                .forEach(doubt -> doubts.add(each.planned().name() + ": " + doubt)));
            }
        }
        if (!doubts.isEmpty()) {
            blocks.add(doubts.stream()
                            .limit(MOST_DOUBTS)
                            .map(doubt -> "INCONCLUSIVE " + doubt)
                            .collect(joining("\n"))
                    + (doubts.size() > MOST_DOUBTS
                            ? "\nand " + (doubts.size() - MOST_DOUBTS) + " more in result.json"
                            : ""));
        }
        return harmless(String.join("\n\n", blocks));
    }

    private String explain(Finding finding) {
        List<String> lines = new ArrayList<>(finding.explanation().sentences());
        lines.add("");
        finding.byProperty()
                .forEach(violation -> lines.add("VIOLATED " + violation.property() + ": " + violation.claim()));
        lines.add("");
        Finding.storyOf(judgement.history(), finding.clearest())
                .map(story -> Timeline.of(story, finding.clearest()))
                .filter(rows -> !rows.isEmpty())
                .ifPresent(rows -> {
                    lines.addAll(rows);
                    lines.add("");
                });
        long others = finding.violations().stream()
                        .map(judgement.caseOfEachViolation()::get)
                        .distinct()
                        .count()
                - 1;
        finding.explanation().source().ifPresent(source -> {
            lines.add("source: " + source.place());
            source.excerpt().forEach(line -> lines.add("  " + line));
            source.callers().stream().limit(MOST_CALLERS).forEach(caller -> lines.add("        called from " + caller));
        });
        if (!finding.where().isEmpty()) {
            lines.add("where:  " + finding.where());
        }
        lines.add("case:   " + finding.caseLine() + (others > 0 ? " (and " + others + " more like it)" : ""));
        lines.add("replay: " + replayCommand(finding));
        return String.join("\n", lines);
    }

    String replayCommand(Finding finding) {
        String file = stored.replayOf(finding.clearest()).orElse(finding.replayPath());
        return System.getProperty("chargeonce.command", "./chargeonce") + " replay "
                + quoted(folder.resolve(file).toString());
    }

    /** Everything after the scenarios' lines. */
    public String conclusion() {
        List<String> blocks = new ArrayList<>(List.of(
                Coverage.of(judgement).asText(),
                String.join("\n", LeftOutCases.summary(judgement.history())),
                problems(judgement.scenarios()),
                String.join("\n", Headline.known(judgement)),
                String.join("\n", Headline.exits(judgement.history())),
                stored.remark(),
                properties()));
        blocks.add(judgement.nearMisses().stream()
                .limit(MOST_DOUBTS)
                .map(miss -> "near miss: " + miss)
                .collect(joining("\n")));
        History history = judgement.history();
        blocks.add(String.format(
                Locale.ROOT,
                "run folder: %s%n%s in the %s runtime: %d cases, %d keys, %d kills, %.1f s%s, seed %d.%s%s",
                folder,
                judgement.outcome().name() + (judgement.known().isEmpty() ? "" : ", known findings aside,"),
                history.run().runtime(),
                judgement.cases().size(),
                judgement.totals().keys(),
                judgement.totals().kills(),
                judgement.totals().lengthMs() / 1000.0,
                ClockRemarks.systemTime(judgement.totals())
                        .map(time -> " (" + time + " of the system's time)")
                        .orElse(""),
                history.run().seed(),
                ClockRemarks.sentence(history).map(sentence -> " " + sentence).orElse(""),
                judgement.outcome() == Outcome.HELD ? Untested.sentences(judgement) : ""));
        return harmless(blocks.stream().filter(block -> !block.isEmpty()).collect(joining("\n\n")));
    }

    private String properties() {
        if (judgement.totals().keys() == 0) {
            return "";
        }
        List<String> lines = new ArrayList<>();
        Headline.properties(judgement)
                .forEach(each -> lines.add(line(
                        each.verdict().equals("held") ? "held" : each.verdict().toUpperCase(Locale.ROOT),
                        each.name(),
                        each.detail())));
        judgement.notChecked().forEach((name, why) -> lines.add(line("not checked", name, why)));
        return String.join("\n", lines);
    }

    private static String shout(Outcome outcome) {
        return outcome == Outcome.HELD ? outcome.label() : outcome.name();
    }

    private static String quoted(String argument) {
        return argument.matches("[\\w./=-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
