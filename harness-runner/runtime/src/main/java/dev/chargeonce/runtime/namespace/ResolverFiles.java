package dev.chargeonce.runtime.namespace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a program in a namespace finds in place of the machine's settings for name lookups. */
final class ResolverFiles {
    static final List<String> OF_ETC = List.of("hosts", "resolv.conf", "nsswitch.conf");
    static final String EMPTY_FOLDER = "empty";

    private ResolverFiles() {}

    static void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder.resolve(EMPTY_FOLDER));
        String machine;
        try (Stream<String> lines = Files.lines(Path.of("/proc/sys/kernel/hostname"))) {
            machine = lines.findFirst().orElse("");
        }
        // Not ::1 too, or a service that listens on "localhost" might choose that, where the wire does not look.
        Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost " + machine + "\n");
        Files.writeString(folder.resolve("resolv.conf"), "nameserver 127.0.0.1\nsearch .\n");
        Path services = Path.of("/etc/nsswitch.conf");
        String others = Files.exists(services) ? Files.readString(services, ISO_8859_1) : "";
        Files.writeString(
                folder.resolve("nsswitch.conf"),
                others.replaceAll("(?m)^\\s*hosts:.*$", "") + "\nhosts: files dns\n",
                ISO_8859_1);
    }
}
