package dev.chargeonce.trend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.explore.Shrinker;
import dev.chargeonce.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The parts of one run, or a run that was not split. */
record Shards(List<Result> parts) {
    /** Shards belong together unless one of them comes twice, and then their seeds tell the nights apart. */
    static List<Shards> group(List<Result> results) {
        return results.stream()
                .collect(groupingBy(
                        each -> each.shard().count() == 1
                                ? each.folder()
                                : List.of(each.subject(), each.shard().count()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .flatMap(alike -> repeatsAShard(alike)
                        ? alike.stream().collect(groupingBy(each -> each.text("seed"))).values().stream()
                        : Stream.of(alike))
                .map(parts -> new Shards(parts.stream()
                        .sorted(Comparator.comparingInt(part -> part.shard().index()))
                        .toList()))
                .toList();
    }

    private static boolean repeatsAShard(List<Result> parts) {
        return parts.stream().map(Result::shard).distinct().count() < parts.size();
    }

    private List<String> gaps() {
        Result first = parts.get(0);
        List<String> gaps = new ArrayList<>();
        IntStream.rangeClosed(1, first.shard().count())
                .filter(index -> parts.stream().noneMatch(part -> part.shard().index() == index))
                .forEach(
                        index -> gaps.add("shard " + index + "/" + first.shard().count() + " is missing"));
        if (repeatsAShard(parts)) {
            gaps.add("a shard comes twice under one seed");
        }
        if (differIn("plan")) {
            gaps.add("the shards learnt different steps, so some cases may have run in none of them");
        }
        if (differIn("commit")) {
            gaps.add("the shards ran different commits");
        }
        return gaps;
    }

    private boolean differIn(String field) {
        return parts.stream().map(part -> part.text(field)).distinct().count() > 1;
    }

    private Outcome outcome() {
        return Outcome.worst(
                Stream.concat(parts.stream().map(Result::outcome), Stream.of(Outcome.of(false, !gaps().isEmpty()))));
    }

    private Stream<JsonNode> all(String list) {
        return parts.stream().flatMap(part -> part.json().path(list).valueStream());
    }

    private long sum(String field) {
        return parts.stream()
                .mapToLong(part -> part.json().path(field).asLong())
                .sum();
    }

    private List<String> doubts() {
        Stream<String> ofCases = all("cases")
                .filter(each -> each.path("verdict").asText().equals("inconclusive"))
                .map(each -> each.path("name").asText() + ": "
                        + each.path("doubts").path(0).asText());
        return Stream.of(gaps().stream(), all("doubts").map(JsonNode::asText), ofCases)
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    private List<Night.Symptom> findings() {
        Map<String, Night.Symptom> findings = new LinkedHashMap<>();
        for (int index = 0; index < parts.size(); index++) {
            ObjectNode json = parts.get(index).json();
            for (JsonNode finding : json.path(json.has("findings") ? "findings" : "violations")) {
                var read = new Night.Symptom(
                        finding.path("symptom").asText(),
                        finding.path("property").asText(),
                        finding.path("claim").asText(),
                        finding.path("explanation").asText(""),
                        lastingName(caseOf(finding, json)),
                        index,
                        NumberUtils.toInt(
                                StringUtils.getDigits(finding.path("replay").asText())));
                findings.putIfAbsent(read.symptom(), read);
            }
        }
        return List.copyOf(findings.values());
    }

    /** "random: pay, reject at shop call charge (3)" is "pay, reject at shop call charge" on any night. */
    private static String lastingName(String caseName) {
        return caseName.replaceFirst("^.*?: ", "").replaceFirst(" \\(\\d+\\)$", "");
    }

    /** A shrunk case's name leaves out details, such as that its error lasted, which an exploration's own case has. */
    private static String caseOf(JsonNode finding, ObjectNode result) {
        return result.path("violations")
                .valueStream()
                .filter(violation ->
                        result.has("depth") && violation.path("replay").equals(finding.path("replay")))
                .map(violation -> violation.path("case").asText())
                .filter(name -> !name.startsWith(Shrinker.SCENARIO))
                .findFirst()
                .orElseGet(() -> finding.path("case").asText());
    }

    /** The name of a case that strikes at a random time does not say what it struck. */
    private List<String> heldCases() {
        return all("cases")
                .filter(each -> each.path("verdict").asText().equals(Outcome.HELD.label()))
                .map(each -> lastingName(each.path("name").asText()))
                .filter(name -> !name.isEmpty() && !name.contains(" random time"))
                .distinct()
                .toList();
    }

    Night night() {
        Result first = parts.get(0);
        return new Night(
                parts.stream()
                        .map(part -> part.text("began"))
                        .min(Comparator.naturalOrder())
                        .orElseThrow(),
                first.subject(),
                outcome().label(),
                first.text("commit"),
                first.json().path("seed").asLong(),
                first.shard().count(),
                sum("keys"),
                parts.stream()
                        .mapToDouble(part -> part.json().path("seconds").asDouble())
                        .max()
                        .orElseThrow(),
                all("recovery")
                        .mapToDouble(kind -> kind.path("medianMs").asDouble() / 1e3)
                        .max()
                        .orElse(0),
                findings(),
                doubts().stream().limit(5).toList(),
                parts.stream()
                        .map(part -> Result.realPathOf(part.folder())
                                .resolve("report.html")
                                .toString())
                        .toList(),
                heldCases());
    }

    /** A {@code result.json} for the whole. Each shard runs the control, which is listed once, at its worst. */
    ObjectNode merged(Path out) {
        Night night = night();
        ObjectNode whole = Result.JSON
                .createObjectNode()
                .put("format", Result.FORMAT)
                .put("verdict", night.verdict())
                .put("seed", night.seed())
                .put("shards", night.shards())
                .put("seconds", night.seconds())
                .put("keys", night.keys())
                .put("kills", sum("kills"));
        List<String> rank = Stream.of(Outcome.values()).map(Outcome::label).toList();
        whole.putArray("cases")
                .addAll(all("cases")
                        .collect(toMap(
                                each -> each.path("name").asText(),
                                each -> each,
                                BinaryOperator.maxBy(Comparator.comparingInt((JsonNode each) ->
                                        rank.indexOf(each.path("verdict").asText()))),
                                LinkedHashMap::new))
                        .values());
        ArrayNode violations = whole.putArray("violations");
        parts.forEach(part -> part.json()
                .path("violations")
                .forEach(violation -> violations.add(violation
                        .<ObjectNode>deepCopy()
                        .put(
                                "replay",
                                out.toAbsolutePath()
                                        .relativize(part.folder()
                                                .toAbsolutePath()
                                                .resolve(
                                                        violation.path("replay").asText()))
                                        .toString()))));
        whole.putArray("leftOut").addAll(all("leftOut").toList());
        return whole.set("doubts", Result.JSON.valueToTree(doubts()));
    }
}
