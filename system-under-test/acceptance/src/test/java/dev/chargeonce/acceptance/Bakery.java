package dev.chargeonce.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** A small Node system with habits that can be switched on, and a system file with parts that can be. */
record Bakery(Path file, String habits) {
    private static final Path SOURCES = Path.of("src/test/resources/bakery");
    private static final Path PACKAGES = Path.of("target", "bakery").toAbsolutePath();

    static void install() throws IOException, InterruptedException {
        Files.copy(
                SOURCES.resolve("package.json"),
                Files.createDirectories(PACKAGES).resolve("package.json"),
                StandardCopyOption.REPLACE_EXISTING);
        Launch.npmInstall(PACKAGES);
    }

    static Bakery in(Path folder, String parts, String habits) throws IOException {
        Files.copy(SOURCES.resolve("bakery.js"), folder.resolve("bakery.js"));
        Files.copy(SOURCES.resolve("bakery.sql"), folder.resolve("bakery.sql"));
        String text =
                Files.readString(SOURCES.resolve("bakery.yaml")).replaceAll("#(" + parts.replace('+', '|') + ") ", "");
        return new Bakery(Files.writeString(folder.resolve("bakery.yaml"), text), habits);
    }

    Bakery with(String text, String instead) throws IOException {
        assertThat(file).content().contains(text);
        Files.writeString(file, Files.readString(file).replace(text, instead));
        return this;
    }

    Launch launch(String... arguments) throws IOException, InterruptedException {
        return Launch.withStack(Stream.concat(
                        Stream.of(arguments),
                        Stream.of(
                                "--system=" + file,
                                "--set=habits=" + habits,
                                "--set=modules=" + PACKAGES.resolve("node_modules")))
                .toArray(String[]::new));
    }

    Launch run(String scenario) throws IOException, InterruptedException {
        return launch(
                "run",
                Files.writeString(file.resolveSibling("mine.yaml"), scenario).toString());
    }
}
