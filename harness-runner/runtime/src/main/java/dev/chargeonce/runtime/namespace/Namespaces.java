package dev.chargeonce.runtime.namespace;

import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import dev.chargeonce.runtime.host.LocalHost;
import dev.chargeonce.runtime.stack.NetworkRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The network namespaces of one stack, where this machine allows them. */
public final class Namespaces implements AutoCloseable {
    private static final String SWITCH = "CHARGEONCE_NAMESPACES";

    /** A program that joins this user namespace keeps its user id, and gets no privilege. */
    private static final List<String> AS_USER = List.of("unshare", "--map-current-user", "--keep-caps");

    private final LocalHost host;
    private @Nullable HelperProcess helper;
    private boolean inUserNamespace;
    private @Nullable String whyNot;

    public Namespaces(LocalHost host) {
        this.host = host;
        if (!Files.exists(Path.of("/proc/thread-self"))) {
            whyNot = "only Linux has network namespaces";
        } else if ("false".equalsIgnoreCase(System.getenv(SWITCH))) {
            whyNot = SWITCH + " is false";
        }
    }

    /** Makes the network of an instance that will listen on this port. If it cannot, it tells the rules' listener why. */
    public synchronized Optional<ClosedNetwork> open(int servingPort, NetworkRules rules) throws IOException {
        Optional<HelperProcess.Opened> opened =
                helper == null ? openFirst(servingPort, rules) : Optional.of(helper.open(servingPort, rules));
        if (opened.isEmpty()) {
            rules.listener().onlyWatched(requireNonNull(whyNot));
            return Optional.empty();
        }
        return Optional.of(new ClosedNetwork(host, opened.get(), inUserNamespace, servingPort, rules));
    }

    private Optional<HelperProcess.Opened> openFirst(int servingPort, NetworkRules rules) throws IOException {
        if (whyNot == null && LocalHost.findProgram("nsenter").isEmpty()) {
            whyNot = "util-linux's nsenter is not installed";
        }
        if (whyNot != null) {
            return Optional.empty();
        }
        Path files = host.folderOf(".namespaces");
        ResolverFiles.writeTo(files);
        // In a user namespace, root would lose its right to other users' files.
        for (boolean asUser : new UnixSystem().getUid() == 0 ? List.of(false, true) : List.of(true)) {
            HelperProcess tried = new HelperProcess(asUser ? AS_USER : List.of(), files);
            try {
                HelperProcess.Opened opened = tried.open(servingPort, rules);
                helper = tried;
                inUserNamespace = asUser;
                return Optional.of(opened);
            } catch (IOException e) {
                tried.close();
                whyNot = "this machine allows no network namespace: " + e.getMessage();
            }
        }
        return Optional.empty();
    }

    @Override
    public synchronized void close() {
        if (helper != null) {
            helper.close();
        }
    }
}
