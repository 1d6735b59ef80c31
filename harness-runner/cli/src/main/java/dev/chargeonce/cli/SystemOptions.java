package dev.chargeonce.cli;

import dev.chargeonce.deployment.Technologies;
import dev.chargeonce.scenario.Origin;
import dev.chargeonce.system.SystemFile;
import dev.chargeonce.system.SystemFileReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which system, with which variables. */
final class SystemOptions {
    private static final Path IN_THIS_FOLDER = Path.of("chargeonce.yaml");

    @Option(
            names = "--system",
            paramLabel = "FILE",
            description = "The system file. Default: chargeonce.yaml in this folder, else the reference shop.")
    @Nullable
    Path file;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Set a variable of the system file.")
    Map<String, String> settings = new LinkedHashMap<>();

    SystemFile read() {
        return SystemFileReader.read(file == null ? defaultFile() : file, settings, Technologies.kinds());
    }

    /** The system that a replay file names, unless the command line names another. Its settings win too. */
    SystemFile readAsIn(Origin origin) {
        Map<String, String> merged = new LinkedHashMap<>(origin.variables());
        merged.putAll(settings);
        return SystemFileReader.read(
                file == null ? MovedSystemFile.find(origin.system(), placesToLook()) : file,
                merged,
                Technologies.kinds());
    }

    /** This folder, and the one that has the launcher's reference systems. */
    private static List<Path> placesToLook() {
        return Stream.concat(
                        Stream.of(Path.of("")),
                        Stream.ofNullable(System.getProperty("chargeonce.defaultSystem"))
                                .flatMap(reference ->
                                        Stream.ofNullable(Path.of(reference).getParent()))
                                .flatMap(systems -> Stream.ofNullable(systems.getParent())))
                .toList();
    }

    // The launcher says where its reference system is.
    private static Path defaultFile() {
        String reference = System.getProperty("chargeonce.defaultSystem");
        if (Files.exists(IN_THIS_FOLDER) || reference == null) {
            return IN_THIS_FOLDER;
        }
        Path here = Path.of("").toAbsolutePath();
        return Path.of(reference).startsWith(here) ? here.relativize(Path.of(reference)) : Path.of(reference);
    }
}
