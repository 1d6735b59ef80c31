package dev.chargeonce.cli;

import dev.chargeonce.input.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds the system file that a replay file names, which may have been written in another checkout or on another machine. */
final class MovedSystemFile {
    private MovedSystemFile() {}

    /** The path itself if it exists, and else the longest end of it that does in one of these folders. */
    static Path find(String recorded, List<Path> folders) {
        Path path = Path.of(recorded);
        if (Files.exists(path)) {
            return path;
        }
        for (int first = 0; first < path.getNameCount(); first++) {
            for (Path folder : folders) {
                Path candidate = folder.resolve(path.subpath(first, path.getNameCount()));
                if (Files.isRegularFile(candidate)) {
                    return candidate;
                }
            }
        }
        throw new BadInput("the replay file is for " + recorded
                + ", which is not here; run this in the project's folder, or name the file with --system");
    }
}
