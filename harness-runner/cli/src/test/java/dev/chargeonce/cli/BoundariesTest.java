package dev.chargeonce.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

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
                .resideInAnyPackage(packages("history", "properties", "verdict", "soak", "fault", "plan", "explore"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.sql..", "java.nio.file..", "io.netty..", "org.apache.kafka..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Instant.class, System.class)
                .check(HARNESS);
    }

    @Test
    void reportsComeFromTheHistoryAndNeverFromALiveStack() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("report", "trend", "store"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        packages("engine", "deploy", "inject", "observe", "client", "steps", "wire", "stack"))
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
}
