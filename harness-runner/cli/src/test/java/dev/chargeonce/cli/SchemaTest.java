package dev.chargeonce.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.chargeonce.input.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final Path ROOT = Path.of("../..");

    static List<?> errorsIn(String systemFile) throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(ROOT.resolve("docs/system-file.schema.json")));
        JsonNode json = new ObjectMapper()
                .valueToTree(Document.parse("system", systemFile).plain());
        return schema.validate(json);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "system-under-test/shop.yaml",
                "system-under-test/ticketing.yaml",
                "system-under-test/acceptance/src/test/resources/strangers/kiosk.yaml",
                "system-under-test/acceptance/src/test/resources/strangers/teller.yaml",
                "examples/node/chargeonce.yaml",
                "examples/spring-modulith/chargeonce.yaml"
            })
    void theSchemaAndTheReaderTakeEachSystemFileAndTheSchemaRefusesAMisspeltOne(String file) throws IOException {
        String text = Files.readString(ROOT.resolve(file));

        assertThat(errorsIn(text)).isEmpty();
        assertThat(Cli.call("list", "--system", ROOT.resolve(file)).exitCode()).isZero();
        assertThat(errorsIn(text.replace("expect:", "expects:"))).isNotEmpty();
    }
}
