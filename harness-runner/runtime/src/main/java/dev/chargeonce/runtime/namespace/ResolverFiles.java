package dev.chargeonce.runtime.namespace;

import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import java.nio.file.Path;
import java.util.stream.Stream;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
        Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost " + machine + "\n::1 localhost\n");
        Files.writeString(folder.resolve("resolv.conf"), "nameserver 127.0.0.1\nsearch .\n");
        Path services = Path.of("/etc/nsswitch.conf");
        String others = Files.exists(services) ? Files.readString(services, ISO_8859_1) : "";
        Files.writeString(
                folder.resolve("nsswitch.conf"),
                others.replaceAll("(?m)^\\s*hosts:.*$", "") + "\nhosts: files dns\n",
                ISO_8859_1);
    }
}
