package dev.chargeonce.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A copy of a test system's files, saved as on Windows into a folder with a space in its name. */
record Stranger(Path file) {
    static Stranger copy(String name, Path temporary, UnaryOperator<String> edit) throws IOException {
        Path folder = temporary.resolve("my system");
        Files.createDirectories(folder.resolve("store 1"));
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/strangers"))) {
            for (Path source : files.toList()) {
                Files.writeString(
                        folder.resolve(source.getFileName()),
                        "\uFEFF" + edit.apply(Files.readString(source)).replace("\n", "\r\n"));
            }
        }
        return new Stranger(folder.resolve(name + ".yaml"));
    }

    Launch launch(String... arguments) throws IOException, InterruptedException {
        return Launch.withStack(Stream.concat(
                        Stream.of(arguments),
                        Stream.of(
                                "--system=" + file,
                                "--set=java=" + Path.of(System.getProperty("java.home"), "bin", "java"),
                                "--set=classpath=" + System.getProperty("java.class.path")))
                .toArray(String[]::new));
    }

    Launch run(String scenario, String... options) throws IOException, InterruptedException {
        Path faults = Files.writeString(file.resolveSibling("mine.yaml"), scenario);
        return launch(Stream.concat(Stream.of("run", faults.toString()), Stream.of(options))
                .toArray(String[]::new));
    }
}
