package dev.chargeonce.junit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Turns a system file into tests that share one stack: the control, each scenario, and a last look at every key. The
 * harness runs in a JVM of its own.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> scenarios() {
 *     return Scenarios.of(Path.of("chargeonce.yaml")).tests();
 * }
 * }</pre>
 *
 * The system properties {@code scenario} (names or files, separated by commas), {@code chargeonce.seed}, {@code
 * chargeonce.runtime}, {@code chargeonce.clock} and {@code chargeonce.toxiproxy} act as the command line's options do.
 */
public final class Scenarios {
    private final List<String> options = new ArrayList<>();
    private final Map<String, List<Fault>> own = new LinkedHashMap<>();
    private final Map<String, Predicate<Order>> properties = new LinkedHashMap<>();
    private final Map<String, Workloads> generated = new LinkedHashMap<>();
    private List<String> named = Stream.of(System.getProperty("scenario", "").split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList();

    private Scenarios(Path systemFile) {
        options.add("--system=" + systemFile);
        for (String option : List.of("seed", "runtime", "clock", "toxiproxy")) {
            Optional.ofNullable(System.getProperty("chargeonce." + option))
                    .ifPresent(value -> options.add("--" + option + "=" + value));
        }
    }

    public static Scenarios of(Path systemFile) {
        return new Scenarios(systemFile);
    }

    public Scenarios set(String variable, String value) {
        options.add("--set=" + variable + "=" + value);
        return this;
    }

    /** Runs these scenarios, by name or file, rather than all that apply. */
    public Scenarios only(String... scenarios) {
        named = List.of(scenarios);
        return this;
    }

    /** Adds a scenario whose faults strike one key together. Named ones then run only if {@link #only} names them. */
    public Scenarios scenario(String name, Fault... faults) {
        requireFreeName(name);
        own.put(name, List.of(faults));
        return this;
    }

    /**
     * Adds a test that draws workloads from an arbitrary of your own, and fails with the smallest that breaks a property.
     * Named scenarios then run only if {@link #only} names them.
     */
    public Scenarios workloads(String name, Workloads workloads) {
        requireFreeName(name);
        generated.put(name, workloads);
        return this;
    }

    private void requireFreeName(String name) {
        if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]*") || own.containsKey(name) || generated.containsKey(name)) {
            throw new IllegalArgumentException(
                    "A scenario needs a name of its own, of letters, digits, spaces, '_' and '-': " + name);
        }
    }

    /** Adds a test, after the last look, that this is true of every order of the run. */
    public Scenarios property(String name, Predicate<Order> holds) {
        properties.put(name, holds);
        return this;
    }

    /** Each test is made only when the one before has run, as the control shows which scenarios apply. */
    public Stream<DynamicTest> tests() {
        List<String> chosen = new ArrayList<>(named);
        own.forEach(
                (name, faults) -> chosen.add(Harness.scenarioFile(name, faults).toString()));
        SharedRun run = new SharedRun(Harness.start("junit", options, chosen));
        List<String> names = run.scenarios();
        Stream<DynamicTest> middle = IntStream.range(0, chosen.isEmpty() && !generated.isEmpty() ? 0 : names.size())
                .filter(index -> !chosen.isEmpty() || run.applies(index))
                .mapToObj(index -> DynamicTest.dynamicTest(names.get(index), () -> run.scenario(index)));
        Stream<DynamicTest> drawn = generated.entrySet().stream()
                .map(each ->
                        DynamicTest.dynamicTest(each.getKey(), () -> run.workloads(each.getKey(), each.getValue())));
        Stream<DynamicTest> last = Stream.concat(
                Stream.of(DynamicTest.dynamicTest("every key again, after the quiet time", run::finish)),
                properties.entrySet().stream()
                        .map(property -> DynamicTest.dynamicTest(
                                property.getKey(), () -> run.require(property.getKey(), property.getValue()))));
        return Stream.concat(
                        Stream.concat(Stream.of(DynamicTest.dynamicTest("control", run::control)), middle),
                        Stream.concat(drawn, last))
                .onClose(run::close);
    }

    /**
     * Runs {@code explore} with these options of the command line.
     *
     * @throws AssertionError with the findings, unless it holds
     */
    public void explore(String... more) {
        if (!properties.isEmpty() || !own.isEmpty() || !generated.isEmpty()) {
            throw new IllegalStateException(
                    "Scenarios, workloads and properties of your own run under tests(), not explore()");
        }
        try (Harness harness = Harness.start("explore", options, List.of(more))) {
            harness.requireSuccess();
        }
    }
}
