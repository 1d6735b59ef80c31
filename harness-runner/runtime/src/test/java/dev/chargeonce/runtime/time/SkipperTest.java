package dev.chargeonce.runtime.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chargeonce.runtime.local.LocalStack;
import dev.chargeonce.runtime.node.StackSettings;
import dev.chargeonce.runtime.stack.ServiceSpec;
import dev.chargeonce.runtime.stack.Stack;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs with the probe, on a clock that skips. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "time is skipped only on Linux")
class SkipperTest {
    private static final Path OWN_JDK = Path.of(System.getProperty("java.home"));
    private static final List<String> OF_EVERY_JDK = List.of(
            "netty wheel",
            "http",
            "sleep",
            "wait",
            "join",
            "latch",
            "park until",
            "future",
            "timer",
            "holder",
            "behind a poll",
            "read",
            "select",
            "netty loop",
            "reactor");
    private static final List<String> OF_VIRTUAL_THREADS = List.of("virtual sleep", "virtual wait", "virtual socket");
    private static final List<String> JOBS = List.of("quartz", "spring delay", "spring cron");

    @TempDir
    Path logs;

    private final CompletableFuture<String> whyRealTime = new CompletableFuture<>();
    private SkippingClock clock;
    private Stack stack;
    private Skipper skipper;

    @BeforeEach
    void open() {
        clock = new SkippingClock();
        stack = LocalStack.open(new StackSettings(logs, node -> {}));
        stack.probes().startJvmsAt(clock::skipped);
        skipper = new Skipper(
                clock,
                new Skipper.Parts(
                        stack::processes,
                        stack.probes(),
                        Map.of(),
                        whyRealTime::complete,
                        whyRealTime::completeExceptionally));
    }

    @AfterEach
    void close() {
        skipper.close();
        stack.close();
    }

    @Test
    void firesEveryKindOfTimerInOrderOnThisJdk() throws IOException {
        firesEveryKindOfTimerInOrder(OWN_JDK, Runtime.version().feature() >= 21 ? OF_VIRTUAL_THREADS : List.of());
    }

    @Test
    @Tag("installed-servers")
    void firesEveryKindOfTimerInOrderOnJdk25() throws IOException {
        String home = System.getenv("JAVA_HOME_25");
        assertThat(home).as("JAVA_HOME_25, the folder of a JDK 25").isNotBlank();

        firesEveryKindOfTimerInOrder(Path.of(home), OF_VIRTUAL_THREADS);
    }

    private void firesEveryKindOfTimerInOrder(Path jdk, List<String> ofVirtualThreads) throws IOException {
        start(jdk, "timers");

        letPass(Duration.ofHours(10));

        List<String[]> fired = log().stream()
                .filter(line -> line.startsWith("fired,"))
                .map(line -> line.split(",", -1))
                .toList();
        assertThat(whyRealTime).isNotDone();
        assertThat(fired.stream().map(each -> each[1]))
                .as(String.join("\n", log()))
                .containsExactlyElementsOf(Stream.of(OF_EVERY_JDK, ofVirtualThreads, JOBS)
                        .flatMap(List::stream)
                        .toList());
        // Strides grow to hours meanwhile, and none may pass a timer.
        assertThat(fired)
                .allSatisfy(each -> assertThat(Long.parseLong(each[3]) - Long.parseLong(each[2]))
                        .as(each[1])
                        .isBetween(-2L, 60_000L));
    }

    @Test
    void neverSkipsPastWorkAndKeepsATrueInterrupt() throws IOException {
        start(OWN_JDK, "work");

        letPass(Duration.ofHours(1));

        assertThat(log()).contains("work was done", "sleeper was interrupted");
    }

    @Test
    void skewsOneWallClockWhileTheMonotonicOneGoesOn() throws IOException {
        start(OWN_JDK, "time");

        stack.probes().of("program").skewWallClock(Duration.ofMinutes(-30));
        letPass(Duration.ofHours(1));

        assertThat(log()).startsWith("ready", "never behind true", "ahead by -30");
    }

    @Test
    void keepsRealTimeForATimerThatItCannotSee() {
        start(OWN_JDK, "unseen");

        skipper.allow(true);

        assertThat(clock.await(whyRealTime)).contains("program has a timer that the probe cannot see", "'unseen'");
        assertThat(clock.skipped()).isZero();
        assertThat(clock.skipsTime()).isFalse();
    }

    @Test
    void keepsRealTimeForAProgramThatIsNoJvm() {
        start(List.of("sh", "-c", "echo ready; exec sleep 600"));

        skipper.allow(true);

        assertThat(whyRealTime).isCompletedWithValue("program is not a JVM");
        assertThat(clock.skipsTime()).isFalse();
    }

    @Test
    @EnabledForJreRange(
            maxVersion = 23,
            disabledReason = "a security manager keeps the probe out, and later JDKs have none")
    void startsAJvmThatCannotTakeTheProbeWithoutIt() {
        start(java(OWN_JDK, "time", "-Djava.security.manager"));

        skipper.allow(true);

        assertThat(whyRealTime).isCompletedWithValue("program runs without the probe");
    }

    private void start(Path jdk, String what) {
        start(java(jdk, what));
    }

    private static List<String> java(Path jdk, String what, String... options) {
        List<String> words = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
        words.addAll(List.of(options));
        // A service does not have the probe's classes among its own.
        String classpath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("probe"))
                .collect(Collectors.joining(File.pathSeparator));
        words.addAll(List.of("-cp", classpath, TimedProgram.class.getName(), what));
        return words;
    }

    private void start(List<String> command) {
        stack.service(new ServiceSpec(
                        "program",
                        null,
                        List.of(),
                        null,
                        command,
                        logs,
                        port -> Map.of(),
                        null,
                        new ServiceSpec.Options(List.of(), null, null, "ready"),
                        null))
                .start();
    }

    private void letPass(Duration length) {
        skipper.allow(true);
        clock.await(CompletableFuture.anyOf(clock.after(length), whyRealTime));
    }

    private List<String> log() throws IOException {
        return Files.readAllLines(logs.resolve("program.log"));
    }
}
