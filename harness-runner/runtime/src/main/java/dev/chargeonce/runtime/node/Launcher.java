package dev.chargeonce.runtime.node;

import java.io.IOException;
import java.nio.file.Path;

/** All that a runtime has to know about one node. Calls never overlap, and the first prepares the node's data. */
@FunctionalInterface
public interface Launcher {
    /** Launches the node with its output appended to the log, and does not wait for it to be ready. */
    Incarnation launch(Path log) throws IOException;

    /** After a life that ended before it was ready: if the probe may be to blame, leaves it out from now on. */
    default boolean giveUpProbe() {
        return false;
    }
}
