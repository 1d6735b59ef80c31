package dev.chargeonce.soak;

import dev.chargeonce.history.History;
import java.util.function.Consumer;

/** The intervals that have been judged and forgotten. */
public interface Archive {
    /** Reads them again, one at a time. It is slow, and is asked for only when an old key has misbehaved. */
    void forEachInterval(Consumer<History> reader);
}
