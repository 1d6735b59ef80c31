package dev.chargeonce.fault.kind;

import dev.chargeonce.fault.Action;
import dev.chargeonce.fault.FaultKind;
import dev.chargeonce.fault.Injector;
import dev.chargeonce.fault.Peer;
import dev.chargeonce.fault.Reach;
import dev.chargeonce.fault.Restart;
import dev.chargeonce.fault.ServerRole;
import dev.chargeonce.fault.SystemShape;
import dev.chargeonce.history.StepKind;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SIGKILL of the step's service or of a server, and a restart on the same data. */
public record Crash(Peer node, Restart restart) implements Action {
    public static final FaultKind KIND = FaultKind.of(
                    "crash",
                    Reach.STACK,
                    FaultKind.ANY_STEP,
                    options -> new Crash(options.node(), Restart.read(options)))
            .taking("when", "node", "down", "evict");

    @Override
    public FaultKind kind() {
        return KIND;
    }

    @Override
    public <S> S strike(Injector<S> injector, @Nullable StepKind step) {
        return injector.crash(node, restart);
    }

    @Override
    public Map<String, Object> options() {
        Map<String, Object> options = new LinkedHashMap<>(Map.of("node", node.name()));
        options.putAll(restart.options());
        return options;
    }

    @Override
    public boolean losesData(SystemShape system) {
        return system.servers().stream()
                .anyMatch(
                        server -> server.role() == ServerRole.KEY_VALUE && node.includes(server.name(), server.role()));
    }

    @Override
    public Duration downtime() {
        return restart.down().length();
    }
}
