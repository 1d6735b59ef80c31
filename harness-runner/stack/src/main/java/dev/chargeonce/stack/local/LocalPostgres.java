package dev.chargeonce.stack.local;

import com.sun.security.auth.module.UnixSystem;
import dev.chargeonce.stack.PostgresSpec;
import dev.chargeonce.stack.cache.Cache;
import dev.chargeonce.stack.node.Incarnation;
import dev.chargeonce.stack.node.Launcher;
import dev.chargeonce.stack.node.Ports;
import dev.chargeonce.stack.node.ServerSettings;
import dev.chargeonce.stack.process.Children;
import dev.chargeonce.stack.process.Command;
import dev.chargeonce.stack.process.ProcessReaper;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PostgreSQL on a copy of a cached, freshly made cluster. It refuses to run as root, so root runs it as nobody. */
final class LocalPostgres implements Launcher {
    /** Both only switch the user. Unlike su, they leave no process of their own between the harness and the server. */
    private static final List<String> AS_NOBODY = PostgresBinaries.MAC
            ? List.of("/usr/sbin/chroot", "-u", "nobody", "-g", "nobody", "/")
            : List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups");

    private final InetSocketAddress address;
    private final Children children;
    private final Cache cache;
    private final Path data;
    private final Path home;
    private final boolean root = new UnixSystem().getUid() == 0 && "root".equals(System.getProperty("user.name"));
    private @Nullable Path binaries;

    LocalPostgres(InetSocketAddress address, Children children, Cache cache) {
        this.address = address;
        this.children = children;
        this.cache = cache;
        this.data = children.folder().resolve(ProcessReaper.POSTGRES_DATA);
        this.home = data.resolveSibling("");
    }

    @Override
    public Incarnation launch(Path log) throws IOException {
        if (binaries == null) {
            binaries = install();
        }
        List<String> arguments = new ArrayList<>(List.of("-D", data.toString(), "-h", Ports.LOOPBACK));
        arguments.addAll(List.of("-p", String.valueOf(address.getPort()), "-c", "unix_socket_directories="));
        arguments.addAll(ServerSettings.postgresArguments());
        return new LocalProcess(children, command(binaries.resolve("bin/postgres"), arguments), address, log);
    }

    /** Lays out the data folder and returns that of the binaries. */
    private Path install() throws IOException {
        Path cached = PostgresBinaries.unpacked(cache);
        Path reachable = root ? home.resolve("binaries") : cached;
        Files.createDirectories(home);
        if (root) {
            // Root's cache folder is closed to other users.
            Files.setPosixFilePermissions(children.folder(), PosixFilePermissions.fromString("rwx--x--x"));
            copy(cached, reachable);
        }
        String name = Cache.name(
                "postgres-data",
                List.of(cached, ServerSettings.INITDB_OPTIONS, PostgresSpec.USER, PostgresSpec.PASSWORD));
        Path template = cache.entry(name, folder -> initialize(reachable, folder));
        copy(template.resolve("data"), data);
        Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rwx------"));
        handOver();
        return reachable;
    }

    private void initialize(Path reachable, Path template) throws IOException {
        Path password = Files.writeString(home.resolve("password"), PostgresSpec.PASSWORD);
        Path fresh = home.resolve("fresh");
        handOver();
        List<String> arguments = new ArrayList<>(ServerSettings.INITDB_OPTIONS);
        arguments.addAll(List.of("--username=" + PostgresSpec.USER, "--auth=password"));
        // A password stored for SCRAM would cost each connection thousands of hash rounds.
        arguments.addAll(List.of("-c", "password_encryption=md5", "--pwfile=" + password, fresh.toString()));
        children.run("initdb", command(reachable.resolve("bin/initdb"), arguments));
        copy(fresh, template.resolve("data"));
    }

    private Command command(Path program, List<String> arguments) {
        List<String> words = new ArrayList<>(root ? AS_NOBODY : List.of());
        words.add(program.toString());
        words.addAll(arguments);
        return new Command(words, home, Map.of("LC_ALL", "C"));
    }

    private void handOver() throws IOException {
        if (root) {
            children.run("chown", new Command(List.of("chown", "-hR", "nobody", home.toString()), home));
        }
    }

    private void copy(Path from, Path to) throws IOException {
        children.run("cp", new Command(List.of("cp", "-RP", from.toString(), to.toString()), home));
    }
}
