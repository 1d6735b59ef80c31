package dev.chargeonce.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.Located;
import dev.chargeonce.history.Event.SourceRead;
import dev.chargeonce.history.Frame;
import dev.chargeonce.report.WrittenRun.Fate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifTest {
    private static final String BEGAN = "2027-01-01T00:00:00Z";

    @TempDir
    Path folder;

    private JsonNode read(String file) throws IOException {
        return new ObjectMapper().readTree(folder.resolve(file).toFile());
    }

    @Test
    void aFindingIsAtItsLineWithTheSentencesOfTheResult() throws IOException {
        Frame frame = new Frame("shop.Card", "charge", "Card.java", 12);
        WrittenRun run = new WrittenRun(BEGAN).strike("pay", "lose-reply", WrittenRun.CHARGE, 0, Fate.CHARGED_TWICE);
        LongStream.rangeClosed(1, 40)
                .forEach(step -> run.add(now -> new Located(now, step, "payment", List.of(frame))));
        run.add(now -> new SourceRead(now, "payment", frame, "my shop/Card.java", 12, List.of(WrittenRun.MARKUP)))
                .reportIn(folder);

        JsonNode finding = read("result.json").at("/findings/0");
        JsonNode result = read("findings.sarif").at("/runs/0/results/0");
        assertThat(finding.get("service").asText()).isEqualTo("payment");
        assertThat(finding.at("/source/file").asText()).isEqualTo("my shop/Card.java");
        assertThat(result.get("ruleId").asText())
                .isEqualTo(finding.get("cause").asText())
                .isEqualTo("new-key-for-each-attempt");
        assertThat(result.at("/message/text")).isEqualTo(finding.get("explanation"));
        assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .isEqualTo("my%20shop/Card.java");
        assertThat(result.at("/locations/0/physicalLocation/region/startLine").asInt())
                .isEqualTo(12);
        assertThat(folder.resolve("junit.xml"))
                .content()
                .contains(finding.get("explanation").asText());
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("Card.java:12")
                .doesNotContain(WrittenRun.MARKUP);
    }

    @Test
    void aFindingWithNoLineIsAtTheSystemFile() throws IOException {
        new WrittenRun(BEGAN)
                .strike("pay", "reject", WrittenRun.CONFIRM, 0, Fate.STUCK)
                .reportIn(folder);

        assertThat(read("result.json").at("/findings/0/source").isNull()).isTrue();
        assertThat(read("findings.sarif")
                        .at("/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .isEqualTo("shop.yaml");
    }

    @Test
    void aRunThatProvedNothingIsNoCleanScan() throws IOException {
        new WrittenRun(BEGAN)
                .add(now -> new Event.Trouble(now, "the broker exited"))
                .reportIn(folder);

        assertThat(read("findings.sarif")
                        .at("/runs/0/invocations/0/executionSuccessful")
                        .asBoolean(true))
                .isFalse();
    }
}
