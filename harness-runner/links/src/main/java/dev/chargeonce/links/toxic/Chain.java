package dev.chargeonce.links.toxic;

import io.netty.util.concurrent.EventExecutor;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** The toxics of one direction of one connection, in the order in which they were added. */
final class Chain implements Sink {
    private static final long HELD_LIMIT_BYTES = 1 << 20;

    private final Map<String, Stage> stages = new LinkedHashMap<>();
    private final Map<String, Double> draws = new HashMap<>();
    private final ClientChannel client;
    private final RandomGenerator random;
    private final ToxicClock clock;
    private final Outlet outlet;
    private boolean full;

    Chain(ClientChannel client, RandomGenerator random, ToxicClock clock, Outlet outlet) {
        this.clock = clock;
        this.client = client;
        this.random = random;
        this.outlet = outlet;
    }

    boolean isEmpty() {
        return stages.isEmpty();
    }

    /** Adds, updates and removes stages to match. Toxicity is drawn once for each toxic. */
    void apply(List<ToxicSpec> toxics) {
        draws.keySet().retainAll(toxics.stream().map(ToxicSpec::name).toList());
        var wanted = new LinkedHashMap<String, ToxicSpec>();
        for (ToxicSpec toxic : toxics) {
            if (draws.computeIfAbsent(toxic.name(), name -> random.nextDouble()) < toxic.toxicity()) {
                wanted.put(toxic.name(), toxic);
            }
        }
        new LinkedHashMap<>(stages).forEach((name, stage) -> {
            if (!wanted.containsKey(name)) {
                stage.retire();
                stages.remove(name);
            }
        });
        wanted.forEach((name, toxic) ->
                stages.computeIfAbsent(name, absent -> new Stage(this, toxic)).configure(toxic));
        updatePressure();
    }

    @Override
    public void accept(ByteBuffer bytes) {
        first().accept(bytes);
    }

    @Override
    public void end() {
        first().end();
    }

    void stop() {
        stages.values().forEach(Stage::stop);
    }

    Sink after(Stage stage) {
        boolean found = false;
        for (Stage next : stages.values()) {
            if (found) {
                return next;
            }
            found = next == stage;
        }
        return outlet;
    }

    void updatePressure() {
        boolean nowFull = stages.values().stream().mapToLong(Stage::heldBytes).sum() >= HELD_LIMIT_BYTES;
        if (nowFull != full) {
            full = nowFull;
            outlet.setFull(nowFull);
        }
    }

    RandomGenerator random() {
        return random;
    }

    ToxicClock clock() {
        return clock;
    }

    EventExecutor executor() {
        return client.eventLoop();
    }

    void reset() {
        client.reset();
    }

    private Sink first() {
        return isEmpty() ? outlet : stages.values().iterator().next();
    }
}
