package dev.chargeonce.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.explain.Explanation;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Labels;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The findings in SARIF 2.1.0, from which a code host shows each on its line of a pull request. */
final class Sarif {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Sarif() {}

    static String of(Judgement judgement) {
        ObjectNode log = JSON.createObjectNode()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        List<Finding> findings = Finding.allIn(judgement);
        ArrayNode rules = run.putObject("tool")
                .putObject("driver")
                .put("name", "chargeonce")
                .putArray("rules");
        findings.stream()
                .collect(toMap(Sarif::ruleOf, finding -> finding, (first, any) -> first, LinkedHashMap::new))
                .forEach((id, finding) -> describeRule(rules.addObject().put("id", id), finding));
        // An empty list of results from a run that proved nothing must not read as a clean one.
        run.putArray("invocations").addObject().put("executionSuccessful", judgement.outcome() != Outcome.INCONCLUSIVE);
        ArrayNode results = run.putArray("results");
        findings.forEach(finding -> describe(finding, judgement.history(), results.addObject()));
        return log.toPrettyString() + "\n";
    }

    private static String ruleOf(Finding finding) {
        return finding.explanation()
                .diagnosis()
                .map(found -> Labels.of(found.mistake()))
                .orElse(finding.clearest().property());
    }

    private static void describeRule(ObjectNode rule, Finding finding) {
        finding.explanation()
                .diagnosis()
                .ifPresent(found ->
                        rule.putObject("help").put("text", found.mistake().fix()));
    }

    private static void describe(Finding finding, History history, ObjectNode result) {
        Explanation explanation = finding.explanation();
        result.put("ruleId", ruleOf(finding)).put("level", "error");
        result.putObject("message").put("text", plain(String.join(" ", explanation.sentences())));
        ObjectNode location = result.putArray("locations").addObject();
        explanation
                .source()
                .ifPresentOrElse(
                        source -> {
                            locate(
                                    location,
                                    source.place().path(),
                                    source.place().frame().line());
                            ArrayNode related = result.putArray("relatedLocations");
                            source.callers()
                                    .forEach(caller -> locate(
                                            related.addObject().put("id", related.size()),
                                            caller.path(),
                                            caller.frame().line()));
                        },
                        // A host shows no result that lacks a place.
                        () -> locate(location, history.run().system(), 1));
        result.putObject("partialFingerprints")
                .put(
                        "finding/v1",
                        finding.clearest().symptom() + " "
                                + explanation.service().orElse(""));
    }

    private static void locate(ObjectNode location, String path, int line) {
        ObjectNode physical = location.putObject("physicalLocation");
        physical.putObject("artifactLocation").put("uri", uriOf(path));
        physical.putObject("region").put("startLine", line);
    }

    private static String uriOf(String path) {
        return Stream.of(path.split("/", -1))
                .map(part -> URLEncoder.encode(part, UTF_8).replace("+", "%20"))
                .collect(joining("/"));
    }

    /** In a message, square brackets would make a link, and braces a placeholder. */
    private static String plain(String text) {
        return TextReport.harmless(text).replaceAll("[\\[\\]\\\\]", "\\\\$0").replaceAll("[{}]", "$0$0");
    }
}
