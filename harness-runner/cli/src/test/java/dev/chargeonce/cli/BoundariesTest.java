package dev.chargeonce.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.chargeonce.api.server.ServerKind;
import dev.chargeonce.deployment.Technologies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Maven holds the direction between modules. This holds what it cannot see. */
class BoundariesTest {
    private static final JavaClasses HARNESS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.chargeonce");

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.chargeonce." + name + "..").toArray(String[]::new);
    }

    @Test
    void judgingAndPlanningTouchNoServerProcessOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(
                        "history", "properties", "verdict", "explain", "soak", "fault", "plan", "explore", "workload"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.sql..", "java.nio.file..", "io.netty..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Instant.class, System.class)
                .check(HARNESS);
    }

    @Test
    void noPackageIsInACycle() {
        slices().matching("dev.chargeonce.(**)").should().beFreeOfCycles().check(HARNESS);
    }

    @Test
    void reportsComeFromTheHistoryAndNeverFromALiveStack() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("report", "trend", "runfolder"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("engine", "api.stack", "api.store", "api.bus", "api.step"))
                .check(HARNESS);
    }

    @Test
    void theEngineReachesProcessesAndServersOnlyThroughTheApi() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("engine", "api"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("runtime", "gateway", "links", "wire", "http", "technology", "deployment"))
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "java.net.http..", "io.netty..")
                .check(HARNESS);
    }

    @Test
    void theEngineWaitsOnlyByItsClock() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("engine"))
                .should()
                .callMethodWhere(target(nameMatching(
                        "sleep|nanoTime|currentTimeMillis|completeOnTimeout|orTimeout|delayedExecutor|\\w+Async")))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, Executors.class)
                .check(HARNESS);
    }

    @Test
    void onlyTheCommandLineDrivesTheEngine() {
        classes()
                .that()
                .resideInAnyPackage(packages("engine"))
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage(packages("engine", "cli"))
                .check(HARNESS);
    }

    static Stream<String> technologies() {
        return Technologies.kinds().stream().map(ServerKind::name);
    }

    @ParameterizedTest
    @MethodSource("technologies")
    void onlyTheRegistryUsesATechnology(String technology) {
        classes()
                .that()
                .resideInAnyPackage(packages(technology))
                .should()
                .onlyHaveDependentClassesThat(
                        resideInAnyPackage(packages(technology)).or(equivalentTo(Technologies.class)))
                .check(HARNESS);
    }

    /** Classes do not show what texts and comments say. The system file's reader may give a name as an example, and the probe names the classes that it patches. */
    @ParameterizedTest
    @MethodSource("technologies")
    void noSourceNamesATechnologyButItsModuleTheRegistryAndTheSystemFile(String technology) throws IOException {
        List<Path> naming = new ArrayList<>();
        Pattern name = Pattern.compile("(?i)(?<![a-z])" + technology + "(ql)?(?![a-z])");
        for (String module : List.of("../../properties", "../../fault-scenarios", "..")) {
            try (Stream<Path> files = Files.walk(Path.of(module))) {
                for (Path file : files.filter(BoundariesTest::isMainSource).toList()) {
                    if (name.matcher(Files.readString(file)).find()) {
                        naming.add(file);
                    }
                }
            }
        }
        assertThat(naming)
                .isNotEmpty()
                .allMatch(file -> file.startsWith("../technologies/" + technology)
                        || file.startsWith("../system")
                        || file.endsWith("LibraryPatches.java")
                        || file.endsWith("Technologies.java"));
    }

    private static boolean isMainSource(Path file) {
        return file.toString().contains("/src/main/") && Files.isRegularFile(file);
    }
}
