package dev.chargeonce.trend;

import static java.util.stream.Collectors.joining;

import dev.chargeonce.verdict.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The summary for a CI job's page. */
final class Markdown {
    private static final int MOST_NIGHTS = 14;
    private static final int LONGEST_REMARK = 300;
    private static final int LONGEST_EXPLANATION = 2_000;

    private Markdown() {}

    static String of(Outcome outcome, List<NightLine> lines) {
        return "## chargeonce: " + outcome.label() + "\n\n"
                + "| Began (UTC) | Run | Verdict | At fault | Commit | Seed | Keys | Recovery | Findings and doubts |\n"
                + "|---".repeat(9) + "|\n"
                + lines.stream().limit(MOST_NIGHTS).map(Markdown::row).collect(joining())
                + lines.stream().limit(1).map(Markdown::explanations).collect(joining());
    }

    /** Those of the newest run. */
    private static String explanations(NightLine line) {
        return line.night().findings().stream()
                .map(Night.Symptom::explanation)
                .filter(text -> !text.isEmpty())
                .map(text -> "\n- " + code(text, LONGEST_EXPLANATION) + "\n")
                .collect(joining());
    }

    private static String row(NightLine line) {
        Night night = line.night();
        return Stream.of(
                                line.date(),
                                night.subject(),
                                night.verdict(),
                                line.blame(),
                                night.commit(),
                                String.valueOf(night.seed()),
                                line.keys(),
                                line.recovery())
                        .map(Markdown::code)
                        .collect(joining(" | ", "| ", " | "))
                + line.remarks().stream().map(Markdown::code).collect(joining("<br>")) + " |\n";
    }

    private static String code(String text) {
        return code(text, LONGEST_REMARK);
    }

    /** Escapes would not stop a host from making links and mentions of the text, and a code span does. */
    private static String code(String text, int longest) {
        String flat = StringUtils.abbreviate(text.replaceAll("[\\p{Cc}\\s]+", " "), longest);
        return flat.isBlank() ? "" : "`" + flat.replace('`', '\'').replace('|', '¦') + "`";
    }
}
