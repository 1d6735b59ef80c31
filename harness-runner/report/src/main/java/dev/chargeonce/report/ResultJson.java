package dev.chargeonce.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.explain.Explanation;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.Exploring;
import dev.chargeonce.history.Event.Skipped;
import dev.chargeonce.history.Event.Soaking;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Labels;
import dev.chargeonce.properties.Verdict;
import dev.chargeonce.properties.Violation;
import dev.chargeonce.verdict.Judgement;
import dev.chargeonce.verdict.Outcome;
import java.util.Map;
import java.util.Objects;

/** The fields of {@code result.json}. */
final class ResultJson {

    private static final ObjectMapper JSON = new ObjectMapper();

    private ResultJson() {}

    static String of(Judgement judgement) {
        History history = judgement.history();
        ObjectNode result = JSON.createObjectNode()
                .put("format", ReportFiles.RESULT_FORMAT)
                .put("verdict", judgement.outcome().label())
                .put("command", Headline.commandOf(history))
                .put("began", history.run().began())
                .put("commit", history.run().commit())
                .put("runtime", history.run().runtime())
                .put("system", history.run().system())
                .put("seed", history.run().seed())
                .put("seconds", judgement.totals().lengthMs() / 1000.0)
                .put("systemSeconds", judgement.totals().systemMs() / 1000.0)
                .put("clock", ClockRemarks.sentence(history).orElse(null))
                .put("keys", judgement.totals().keys())
                .put("kills", judgement.totals().kills());
        result.set("variables", JSON.valueToTree(history.run().variables()));
        properties(judgement, result.putArray("properties"));
        ArrayNode cases = result.putArray("cases");
        judgement
                .cases()
                .forEach(each -> cases.addObject()
                        .put("name", each.planned().name())
                        .put("scenario", each.planned().scenario())
                        .put(
                                "action",
                                each.planned().actions().stream().findFirst().orElse(null))
                        .put("fired", each.fired())
                        .put("verdict", each.outcome().label())
                        .set("doubts", JSON.valueToTree(each.doubts())));
        findings(judgement, result.putArray("findings"), result.putArray("violations"));
        history.all(Exploring.class).forEach(exploring -> exploration(judgement, exploring, result));
        if (judgement.metrics().isEmpty()) {
            leftOut(judgement, result.putArray("leftOut"));
        }
        history.all(Soaking.class)
                .forEach(soak -> result.put("rate", soak.rate()).put("shard", soak.shard() + "/" + soak.shards()));
        judgement
                .metrics()
                .ifPresent(metrics -> result.put("faults", metrics.marks().size())
                        .set("recovery", JSON.valueToTree(metrics.recoveries())));
        result.set("notChecked", JSON.valueToTree(Untested.notChecked(judgement)));
        result.set("notTried", JSON.valueToTree(Untested.notTried(judgement)));
        result.set("doubts", JSON.valueToTree(judgement.doubts()));
        result.set("nearMisses", JSON.valueToTree(judgement.nearMisses()));
        result.set("known", JSON.valueToTree(Headline.known(judgement)));
        result.set("exits", JSON.valueToTree(Headline.exits(history)));
        ArrayNode skipped = result.putArray("notApplicable");
        history.all(Skipped.class)
                .forEach(each ->
                        skipped.addObject().put("scenario", each.scenario()).put("why", each.why()));
        return result.toPrettyString() + "\n";
    }

    private static void findings(Judgement judgement, ArrayNode findings, ArrayNode violations) {
        Map<Violation, CasePlanned> caseOf = judgement.caseOfEachViolation();
        for (Finding finding : Finding.allIn(judgement)) {
            ObjectNode entry = findings.addObject()
                    .put("property", finding.clearest().property())
                    .put("claim", finding.clearest().claim())
                    .put("symptom", finding.clearest().symptom().toString())
                    .put("where", finding.where().isEmpty() ? null : finding.where())
                    .put("case", finding.planned().name())
                    .put("faults", finding.faults())
                    .put("violations", finding.violations().size())
                    .put("seconds", finding.firstShownMs(judgement.history()) / 1000.0)
                    .put("replay", finding.replayPath());
            explanation(finding.explanation(), entry);
            finding.violations()
                    .forEach(violation -> violations
                            .addObject()
                            .put("property", violation.property())
                            .put("key", Objects.toString(violation.key(), null))
                            .put("case", requireNonNull(caseOf.get(violation)).name())
                            .put("claim", violation.claim())
                            .put("replay", finding.replayPath()));
        }
    }

    private static void explanation(Explanation explanation, ObjectNode finding) {
        finding.put("explanation", String.join(" ", explanation.sentences()))
                .put("service", explanation.service().orElse(null))
                .put(
                        "cause",
                        explanation
                                .diagnosis()
                                .map(found -> Labels.of(found.mistake()))
                                .orElse(null))
                .putNull("source");
        explanation
                .source()
                .ifPresent(source -> finding.putObject("source")
                        .put("file", source.place().path())
                        .put("line", source.place().frame().line())
                        .set(
                                "callers",
                                JSON.valueToTree(source.callers().stream()
                                        .map(Object::toString)
                                        .toList())));
    }

    private static void exploration(Judgement judgement, Exploring exploring, ObjectNode result) {
        result.put("depth", exploring.depth())
                .put("shard", exploring.shard() + "/" + exploring.shards())
                .put("plan", exploring.planHash());
        result.set("coverage", JSON.valueToTree(Coverage.of(judgement).byStep()));
    }

    private static void leftOut(Judgement judgement, ArrayNode leftOut) {
        LeftOutCases.in(judgement.history())
                .forEach(left -> leftOut.addObject()
                        .put("name", left.name())
                        .put("why", Labels.of(left.reason()))
                        .put("count", left.count()));
    }

    private static void properties(Judgement judgement, ArrayNode list) {
        judgement.properties().forEach((name, verdict) -> {
            ObjectNode property = list.addObject().put("name", name);
            if (verdict instanceof Verdict.Held held) {
                property.put("verdict", Outcome.HELD.label()).put("checked", held.checked());
            } else if (verdict instanceof Verdict.Known) {
                property.put("verdict", "known");
            } else {
                property.put(
                        "verdict",
                        Outcome.of(verdict instanceof Verdict.Violated, true).label());
            }
        });
        judgement
                .notChecked()
                .forEach((name, why) -> list.addObject()
                        .put("name", name)
                        .put("verdict", "not checked")
                        .put("why", why));
    }
}
