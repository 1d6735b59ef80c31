package dev.chargeonce.junit;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The command line's jars, which this library's own jar carries. */
final class BundledJars {
    private static final String PLACE = "dev/chargeonce/junit/harness/";

    private BundledJars() {}

    /** Returns the folder that has them. Tests in several JVMs may be asking at once. */
    static Path unpack(Path parent) throws IOException {
        Path own = Path.of(URI.create(BundledJars.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        if (Files.isDirectory(own)) {
            return own.resolve(PLACE);
        }
        try (ZipFile jar = new ZipFile(own.toFile())) {
            List<? extends ZipEntry> entries = jar.stream()
                    .filter(entry -> entry.getName().startsWith(PLACE) && !entry.isDirectory())
                    .toList();
            int version = entries.stream().map(ZipEntry::getCrc).toList().hashCode();
            Path folder = Files.createDirectories(parent.resolve(".harness-" + Integer.toHexString(version)));
            for (ZipEntry entry : entries) {
                Path file = folder.resolve(entry.getName().substring(PLACE.length()));
                if (!Files.exists(file)) {
                    Path unfinished = folder.resolve(UUID.randomUUID() + ".part");
                    Files.copy(jar.getInputStream(entry), unfinished);
                    Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
                }
            }
            return folder;
        }
    }
}
