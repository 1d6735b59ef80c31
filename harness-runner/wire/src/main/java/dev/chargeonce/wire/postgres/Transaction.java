package dev.chargeonce.wire.postgres;

import dev.chargeonce.history.StepKind;
import dev.chargeonce.history.Writes;
import dev.chargeonce.wire.Message;
import io.netty.buffer.ByteBuf;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What one transaction has written and which ids it has touched, in its parameters and in the rows that it read. */
final class Transaction {
    /** A report can read any number of rows; no step needs them all. */
    private static final int MOST_IDS = 10_000;

    private final Map<Writes.Write, Integer> writes = new HashMap<>();
    private final Set<String> ids = new LinkedHashSet<>();
    private boolean failed;

    /** A write counts from when it is sent, as a commit may be sent right behind it. */
    void run(Statement statement, Set<String> parameters) {
        statement.writes().forEach(write -> writes.merge(write, 1, Integer::sum));
        if (ids.size() < MOST_IDS) {
            ids.addAll(statement.ids());
            ids.addAll(parameters);
        }
    }

    void read(ByteBuf row) {
        if (ids.size() < MOST_IDS) {
            Frames.readValues(row, ids);
        }
    }

    void matchedNoRow(Statement statement) {
        if (statement.countsItsWrites()) {
            statement
                    .writes()
                    .forEach(write -> writes.computeIfPresent(write, (any, count) -> count == 1 ? null : count - 1));
        }
    }

    void failed(boolean failed) {
        this.failed = failed;
    }

    boolean hasFailed() {
        return failed;
    }

    boolean wrote() {
        return !writes.isEmpty();
    }

    Set<String> ids() {
        return ids;
    }

    Message commit() {
        return new Message(StepKind.COMMIT, new Writes(writes.keySet()).toString(), new LinkedHashSet<>(ids), null);
    }
}
