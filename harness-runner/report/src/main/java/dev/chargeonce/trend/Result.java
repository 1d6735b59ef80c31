package dev.chargeonce.trend;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chargeonce.explore.Shard;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.report.JsonFile;
import dev.chargeonce.report.ReportFiles;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** One {@code result.json}. */
record Result(Path folder, ObjectNode json, Shard shard) {
    static final ObjectMapper JSON = JsonMapper.builder()
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();
    static final int FORMAT = ReportFiles.RESULT_FORMAT;
    private static final int LONGEST_LIST = 120;

    static Result read(Path folder) {
        Path file = folder.resolve("result.json");
        ObjectNode json = JsonFile.read(file);
        if (!json.path("cases").isArray() || !json.path("verdict").asText().matches("held|violated|inconclusive")) {
            throw new BadInput(file + " is damaged: it has no verdict or no cases");
        }
        if (json.findValuesAsText("replay").stream().anyMatch(path -> path.contains("\0"))) {
            throw new BadInput(file + " is damaged: the path of a replay file has a NUL in it");
        }
        return new Result(folder, json, Shard.parse(json.path("shard").asText("1/1")));
    }

    /** A link such as {@code runs/latest} will soon lead to another run. */
    static Path realPathOf(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            throw new BadInput(folder + " cannot be read: " + e, e);
        }
    }

    String text(String field) {
        return json.path(field).asText("");
    }

    Outcome outcome() {
        return Outcome.valueOf(text("verdict").toUpperCase(Locale.ROOT));
    }

    /** A run of other scenarios cannot show that a finding has gone. */
    String subject() {
        String scenarios = json.path("cases")
                .valueStream()
                .map(each -> each.path("scenario").asText(Catalogue.CONTROL))
                .filter(name -> !name.equals(Catalogue.CONTROL) && !json.has("shard"))
                .distinct()
                .sorted()
                .map(name -> " " + name)
                .collect(joining());
        return json.path("command").asText("run") + StringUtils.abbreviateMiddle(scenarios, " .. ", LONGEST_LIST)
                + (json.has("depth") ? " --depth " + text("depth") : "") + " "
                + text("system")
                + json.path("variables")
                        .propertyStream()
                        .map(each -> " " + each.getKey() + "=" + each.getValue().asText())
                        .sorted()
                        .collect(joining());
    }
}
