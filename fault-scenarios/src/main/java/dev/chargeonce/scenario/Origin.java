package dev.chargeonce.scenario;

import dev.chargeonce.input.Document;
import dev.chargeonce.input.Fields;
import dev.chargeonce.input.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code found} field, which makes a scenario file a replay file: what it violated, and in which run. */
public record Origin(List<String> properties, String system, Map<String, String> variables, long seed) {

    public static Origin read(Value replayFile) {
        Fields found = replayFile.fields(ScenarioFile.FIELDS).get("found").fields("violated", "system", "set", "seed");
        Value seed = found.get("seed");
        if (!seed.text().matches("-?\\d{1,18}")) {
            throw seed.error("expected a whole number, not '" + seed.text() + "'");
        }
        return new Origin(
                found.get("violated").texts(),
                found.get("system").text(),
                found.mapping("set", (any, value) -> value.text()),
                Long.parseLong(seed.text()));
    }

    public String asYaml() {
        Map<String, Object> found = new LinkedHashMap<>();
        found.put("violated", properties);
        found.put("system", system);
        found.put("set", variables);
        found.put("seed", seed);
        return Document.write(Map.of("found", found));
    }
}
