package dev.chargeonce.junit;

import dev.chargeonce.deploy.Environment;
import dev.chargeonce.engine.RunSettings;
import dev.chargeonce.input.BadInput;
import dev.chargeonce.input.Names;
import dev.chargeonce.scenario.Catalogue;
import dev.chargeonce.scenario.Scenario;
import dev.chargeonce.stack.RuntimeKind;
import dev.chargeonce.store.RunFolder;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Turns a system file into tests that share one stack: the control, each scenario, and a last look at every key.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> scenarios() {
 *     return Scenarios.of(Path.of("chargeonce.yaml")).tests();
 * }
 * }</pre>
 *
 * The system properties {@code scenario} (names or files, separated by commas), {@code chargeonce.seed}, {@code
 * chargeonce.runtime} and {@code chargeonce.toxiproxy} act as the command line's options do.
 */
public final class Scenarios {
    private final Path systemFile;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private List<String> named = Stream.of(System.getProperty("scenario", "").split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList();

    private Scenarios(Path systemFile) {
        this.systemFile = systemFile;
    }

    public static Scenarios of(Path systemFile) {
        return new Scenarios(systemFile);
    }

    public Scenarios set(String variable, String value) {
        settings.put(variable, value);
        return this;
    }

    /** Runs these scenarios, by name or file, rather than all that apply. */
    public Scenarios only(String... scenarios) {
        named = List.of(scenarios);
        return this;
    }

    /** Each test is made only when the one before has run, as the control shows which scenarios apply. */
    public Stream<DynamicTest> tests() {
        SystemFile system = SystemFileReader.read(systemFile, settings);
        List<Scenario> scenarios = Catalogue.select(named, system.shape());
        SharedRun shared = new SharedRun(runSettings(system));
        Stream<DynamicTest> middle = scenarios.stream()
                .filter(scenario -> !named.isEmpty() || shared.applies(scenario))
                .map(scenario -> DynamicTest.dynamicTest(scenario.name(), () -> shared.scenario(scenario)));
        Stream<DynamicTest> first = Stream.of(DynamicTest.dynamicTest(Catalogue.CONTROL, shared::control));
        Stream<DynamicTest> last =
                Stream.of(DynamicTest.dynamicTest("every key again, after the quiet time", shared::finish));
        return Stream.concat(Stream.concat(first, middle), last).onClose(shared::close);
    }

    private static RunSettings runSettings(SystemFile system) {
        RuntimeKind runtime = Names.constant(
                "runtime", System.getProperty("chargeonce.runtime", "local"), EnumSet.allOf(RuntimeKind.class));
        Environment environment = new Environment(runtime, System.getProperty("chargeonce.toxiproxy"));
        system.services().forEach(service -> service.requireStartableIn(runtime));
        String seed = System.getProperty("chargeonce.seed", String.valueOf(RunSettings.freshSeed()));
        if (!seed.matches("-?\\d{1,18}")) {
            throw new BadInput("chargeonce.seed must be a whole number, not '" + seed + "'");
        }
        return new RunSettings(
                system,
                environment,
                Long.parseLong(seed),
                RunFolder.under(Path.of("target", "chargeonce").toAbsolutePath()));
    }
}
