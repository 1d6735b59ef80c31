package dev.chargeonce.runtime.containers;

import dev.chargeonce.runtime.probe.NodeProbe;
import dev.chargeonce.runtime.probe.ProbeJars;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.testcontainers.images.builder.Transferable;

/**
 * Puts the probe into whatever JVM an image starts. A container's environment is fixed, so the options stand in a file,
 * which can be emptied. A JDK too old to read such a file ignores it.
 */
record ImageProbe(NodeProbe probe) implements ContainerLauncher.Hooks {
    static final String VARIABLE = "JAVA_TOOL_OPTIONS";

    private static final String FOLDER = "/chargeonce-probe";
    private static final String OPTIONS = FOLDER + "/options";

    /** The variable's value, with what the user or the image has put there. Another agent's threads must start later. */
    static String before(@Nullable String own) {
        return "-XX:+IgnoreUnrecognizedVMOptions -XX:VMOptionsFile=" + OPTIONS + (own == null ? "" : " " + own);
    }

    Map<String, Transferable> files() {
        Map<String, Transferable> files = new HashMap<>(Map.of(OPTIONS, options()));
        ProbeJars.files().forEach((name, bytes) -> files.put(FOLDER + "/" + name, Transferable.of(bytes)));
        return files;
    }

    private Transferable options() {
        return Transferable.of(String.join("\n", probe.jvmOptions(FOLDER, false)) + "\n");
    }

    @Override
    public boolean giveUpProbe(Container container) throws IOException {
        if (!probe.giveUpIfItNeverConnected()) {
            return false;
        }
        container.write(Map.of(OPTIONS, options()));
        return true;
    }
}
