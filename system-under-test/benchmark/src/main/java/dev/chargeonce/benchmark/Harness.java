package dev.chargeonce.benchmark;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.chargeonce.runfolder.RunFolder;
import dev.chargeonce.verdict.Judgement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The command line, as a user would run it. */
record Harness(Path home, Path out, long seed, String javaOptions) {
    Harness(Path home, Path out, long seed) {
        this(home, out, seed, requireNonNullElse(System.getenv("CHARGEONCE_JAVA_OPTIONS"), "-Xmx512m"));
    }

    Harness with(String javaOption) {
        return new Harness(home, out, seed, javaOptions + " " + javaOption);
    }

    interface Watcher {
        void awaitEndOf(Process process) throws InterruptedException;
    }

    record Result(Path folder, JsonNode json, String output) {
        Judgement judgedAsHeld() throws IOException {
            if (!verdict().equals("held")) {
                throw new IOException("only a run that held can be timed:\n" + output);
            }
            return new RunFolder(folder).stored().judge();
        }

        String verdict() {
            return json.path("verdict").asText();
        }

        double seconds() {
            return json.path("seconds").asDouble();
        }

        OptionalDouble firstViolationSeconds() {
            return json.path("findings")
                    .valueStream()
                    .mapToDouble(finding -> finding.path("seconds").asDouble())
                    .min();
        }
    }

    Result run(String name, List<String> arguments) throws IOException, InterruptedException {
        return run(name, arguments, Process::waitFor);
    }

    Result run(String name, List<String> arguments, Watcher watcher) throws IOException, InterruptedException {
        Path folder = out.resolve(name);
        Path log = out.resolve(name + ".log");
        Path result = folder.resolve("result.json");
        if (!Files.exists(result)) {
            List<String> all = new ArrayList<>(arguments);
            all.addAll(List.of("--seed", String.valueOf(seed), "--out", folder.toString()));
            watcher.awaitEndOf(start(all, log));
        }
        if (!Files.exists(result)) {
            throw new IOException(name + " left no result: " + Files.readString(log));
        }
        return new Result(folder, new ObjectMapper().readTree(result.toFile()), Files.readString(log));
    }

    Process start(List<String> arguments, Path log) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(home.resolve("chargeonce").toString()));
        command.addAll(arguments);
        ProcessBuilder launcher = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        launcher.environment().put("CHARGEONCE_JAVA_OPTIONS", javaOptions);
        return launcher.start();
    }

    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
