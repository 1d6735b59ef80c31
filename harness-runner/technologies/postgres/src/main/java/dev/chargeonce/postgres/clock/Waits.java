package dev.chargeonce.postgres.clock;

import static java.util.stream.Collectors.toMap;

import dev.chargeonce.postgres.server.Login;
import dev.chargeonce.sql.Connections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the server's processes waited for, at one look. */
record Waits(Map<Integer, Wait> byPid, boolean isComplete) {
    static final Waits NOT_ASKED = new Waits(Map.of(), false);

    private static final String QUERY = """
            select pid, coalesce(wait_event_type, ''), coalesce(state, '') like 'idle%',
              case when wait_event_type = 'Lock' then pg_blocking_pids(pid) else '{}' end
            from pg_stat_get_activity(null) where datid is not null
            """;

    record Wait(int pid, String type, boolean isIdle, List<Integer> blockers) {
        boolean isForLock() {
            return type.equals("Lock") && !blockers.isEmpty();
        }

        boolean isForClient() {
            return type.equals("Client");
        }
    }

    static Waits ask(Connections connections) {
        List<Wait> waits = connections.ask(
                Login.MAINTENANCE_DATABASE,
                QUERY,
                row -> new Wait(row.getInt(1), row.getString(2), row.getBoolean(3), List.of((Integer[])
                        row.getArray(4).getArray())));
        return new Waits(waits.stream().collect(toMap(Wait::pid, wait -> wait)), true);
    }

    @Nullable
    Wait of(int pid) {
        return byPid.get(pid);
    }

    /** Takes away those who wait for nobody that is left, until only a circle can remain. */
    boolean hasDeadlock() {
        Map<Integer, Wait> left = new HashMap<>(byPid);
        boolean shrank = true;
        while (shrank) {
            shrank = left.values().removeIf(wait -> wait.blockers.stream().noneMatch(left::containsKey));
        }
        return !left.isEmpty();
    }
}
