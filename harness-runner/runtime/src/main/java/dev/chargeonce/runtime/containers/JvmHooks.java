package dev.chargeonce.runtime.containers;

import dev.chargeonce.runtime.jvm.ClassArchive;
import dev.chargeonce.runtime.jvm.JavaProgram;
import dev.chargeonce.runtime.node.StackException;
import dev.chargeonce.runtime.probe.NodeProbe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import org.testcontainers.images.builder.Transferable;

/** Lets a container's JVM take up a class-data archive. A container's command is fixed, so it reads an argument file. */
final class JvmHooks implements ContainerLauncher.Hooks {
    static final String ARGUMENTS = "/chargeonce-arguments";

    private static final Path CLASS_LIST = Path.of("/tmp/chargeonce-classes");

    private final Container container;
    private final Source source;
    private final NodeProbe probe;
    private final Map<String, String> environment;
    private Prepared prepared;
    private String written = "";
    private volatile List<String> options = List.of();
    private boolean learnt;

    record Prepared(JavaProgram program, ClassArchive archive) {}

    /** Lays out the program, with the probe or without it, as it is wanted now. */
    interface Source {
        Prepared prepare() throws IOException;
    }

    JvmHooks(Container container, Source source, NodeProbe probe, Map<String, String> environment) throws IOException {
        this.container = container;
        this.source = source;
        this.probe = probe;
        this.environment = environment;
        this.prepared = source.prepare();
    }

    @Override
    public boolean giveUpProbe(Container own) throws IOException {
        if (!probe.giveUpIfItNeverConnected()) {
            return false;
        }
        prepared = source.prepare();
        return true;
    }

    @Override
    public void beforeStart() throws IOException {
        options = prepared.archive.options(CLASS_LIST);
        List<String> arguments = prepared.program.arguments(options, environment);
        String text = arguments.stream().map(JvmHooks::quoted).collect(Collectors.joining("\n", "", "\n"));
        if (!text.equals(written)) {
            container.write(Map.of(ARGUMENTS, Transferable.of(text)));
            written = text;
        }
    }

    @Override
    public boolean dropArchiveIfCrashed(int exitStatus) {
        return prepared.archive.dropIfCrashed(options, exitStatus);
    }

    /** Only once, because copying the list out would slow every kill. */
    @Override
    public void afterServing() {
        if (!learnt) {
            learnt = true;
            try {
                prepared.archive.learn(container.read(CLASS_LIST.toString()));
            } catch (StackException e) {
                LoggerFactory.getLogger(JvmHooks.class).debug("No class list, so starts stay slow", e);
            }
        }
    }

    private static String quoted(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
