package dev.chargeonce.engine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chargeonce.history.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The source files of the repository that a system file is in, or else of its folder. */
final class SourceTree {
    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");
    private static final Set<String> BUILT = Set.of("target", "build", "node_modules", "runs");
    private static final int MOST_ENTRIES = 200_000;

    private final Path root;
    private final Map<String, List<Path>> byName = new HashMap<>();

    SourceTree(Path systemFile) {
        Path folder = systemFile.toAbsolutePath().normalize().resolveSibling("");
        root = Stream.iterate(folder, each -> each != null, Path::getParent)
                .filter(each -> Files.exists(each.resolve(".git")))
                .findFirst()
                .orElse(folder);
        try {
            Files.walkFileTree(root, new Walk());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Services often share a package, so of several files the nearest to the service's jar counts. If two are as near,
     * neither does.
     */
    Optional<Path> fileOf(Frame frame, Optional<Path> jar) {
        List<Path> files = byName.getOrDefault(frame.file(), List.of()).stream()
                .filter(file -> file.endsWith(frame.pathInPackage()))
                .toList();
        int nearest = files.stream().mapToInt(file -> nearness(file, jar)).max().orElse(0);
        return Optional.of(files.stream()
                        .filter(file -> nearness(file, jar) == nearest)
                        .toList())
                .filter(best -> best.size() == 1)
                .map(best -> best.get(0));
    }

    private static int nearness(Path file, Optional<Path> jar) {
        return jar.map(path -> path.toAbsolutePath().normalize())
                .flatMap(path -> Stream.iterate(path, each -> each != null, Path::getParent)
                        .filter(file::startsWith)
                        .findFirst())
                .map(Path::getNameCount)
                .orElse(0);
    }

    String nameOf(Path file) {
        return root.relativize(file).toString();
    }

    /** None if it cannot be read, as a finding stands without its excerpt. */
    static List<String> linesOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).lines().toList();
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    private final class Walk extends SimpleFileVisitor<Path> {
        private int entries;

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            // Below src, such a name is a package's.
            boolean isBuilt = BUILT.contains(name) && !("/" + nameOf(folder)).contains("/src/");
            return !folder.equals(root) && (name.startsWith(".") || isBuilt)
                    ? FileVisitResult.SKIP_SUBTREE
                    : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = String.valueOf(file.getFileName());
            if (attributes.isRegularFile() && SOURCE.matcher(name).matches()) {
                byName.computeIfAbsent(name, any -> new ArrayList<>()).add(file);
            }
            return ++entries < MOST_ENTRIES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
        }
    }
}
