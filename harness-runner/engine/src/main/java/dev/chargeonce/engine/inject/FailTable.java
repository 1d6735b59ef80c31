package dev.chargeonce.engine.inject;

import static java.util.Objects.requireNonNull;

import dev.chargeonce.engine.steps.LiveStep;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.history.Elapsed;
import dev.chargeonce.history.Writes;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Refuses what touches a table. It has fired only once something was refused, as the table's name may be mistyped. */
final class FailTable extends OutageStrike {
    private final @Nullable String table;
    private final boolean onlyWrites;
    private final AtomicBoolean refusedAny = new AtomicBoolean();

    FailTable(ArmedFault armed, Peer database, @Nullable String table, boolean onlyWrites, String error) {
        super(armed, database, error);
        this.table = table;
        this.onlyWrites = onlyWrites;
    }

    @Override
    void begin(@Nullable LiveStep step, Map<String, String> errors) {
        Set<String> failing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        failing.addAll(
                table == null
                        ? Writes.parse(requireNonNull(step).name().subject()).tables()
                        : Set.of(table));
        String what = (onlyWrites ? "writes to " : "statements on ") + String.join(", ", failing);
        impose(
                errors,
                access -> (onlyWrites ? access.changed() : access.tables())
                        .stream().anyMatch(failing::contains),
                error -> {
                    if (!refusedAny.getAndSet(true)) {
                        armed.fired(step, what + " FAIL with " + error + " for " + Elapsed.of(length()));
                    }
                });
    }
}
