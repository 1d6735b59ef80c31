package dev.chargeonce.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One finished call of the launcher, as a user would make it. */
record Launch(int exitCode, String output, Path folder) {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    static final Path SHOP = ROOT.resolve("system-under-test/shop.yaml");
    static final Path TICKETING = ROOT.resolve("system-under-test/ticketing.yaml");

    /** A command that starts a stack, in the runtime and with the seed of this build. */
    static Launch withStack(String... arguments) throws IOException, InterruptedException {
        Path folder = newFolder();
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--out", folder.toString(), "--runtime", System.getProperty("chargeonce.runtime", "local")));
        Optional.ofNullable(System.getProperty("chargeonce.seed"))
                .ifPresent(seed -> all.addAll(List.of("--seed", seed)));
        return finish(launcher(all), folder);
    }

    static Launch of(String... arguments) throws IOException, InterruptedException {
        return finish(launcher(List.of(arguments)), ROOT);
    }

    static void npmInstall(Path folder) throws IOException, InterruptedException {
        Launch npm = finish(
                new ProcessBuilder("npm", "install", "--no-audit", "--no-fund")
                        .directory(folder.toFile())
                        .redirectErrorStream(true),
                folder);
        assertThat(npm.exitCode).as(npm.output).isZero();
    }

    static Path newFolder() throws IOException {
        return Files.createTempDirectory(
                Files.createDirectories(Path.of("target", "launches").toAbsolutePath()), "run");
    }

    static ProcessBuilder launcher(List<String> arguments) {
        List<String> command = Stream.concat(
                        Stream.of(ROOT.resolve("chargeonce").toString()), arguments.stream())
                .toList();
        return new ProcessBuilder(command).directory(ROOT.toFile()).redirectErrorStream(true);
    }

    private static Launch finish(ProcessBuilder launcher, Path folder) throws IOException, InterruptedException {
        Process process = launcher.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Launch(process.waitFor(), output, folder);
    }

    /** Checks the exit code, and that the output has each of these texts. */
    Launch endsWith(int code, String... texts) {
        assertThat(exitCode).as(output).isEqualTo(code);
        Stream.of(texts).forEach(text -> assertThat(output).contains(text));
        return this;
    }

    JsonNode result() throws IOException {
        return new ObjectMapper().readTree(folder.resolve("result.json").toFile());
    }

    List<String> violated() throws IOException {
        return result().get("violations").findValuesAsText("property");
    }
}
