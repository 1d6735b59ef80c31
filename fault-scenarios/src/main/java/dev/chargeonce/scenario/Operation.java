package dev.chargeonce.scenario;

import dev.chargeonce.history.Labels;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that the client of a workload does. */
public sealed interface Operation {
    /** The workload's own name for the order. */
    String order();

    /** As a scenario file has it. */
    Map<String, Object> fields();

    /** Whose product, customer or stock an order uses. */
    enum SetUp {
        OWN,
        SHARED,
        /** Shared, and with room for only one order. */
        SCARCE
    }

    enum Verb {
        /** Waits until the order is final. */
        AWAIT,
        REPEAT,
        CANCEL,
        REFUND,
        /** Sends the order's first refund again, under the same key. */
        REPEAT_REFUND
    }

    record Place(String order, String flow, SetUp setUp) implements Operation {
        @Override
        public Map<String, Object> fields() {
            Map<String, Object> fields = new LinkedHashMap<>(Map.of("order", order));
            fields.put("flow", flow);
            if (setUp != SetUp.OWN) {
                fields.put("setup", Labels.of(setUp));
            }
            return fields;
        }
    }

    /** Something done to an order that has been placed. Only a refund has a {@code percent}, if not the system file's. */
    record Act(Verb verb, String order, @Nullable Integer percent) implements Operation {
        @Override
        public Map<String, Object> fields() {
            Map<String, Object> fields = new LinkedHashMap<>(Map.of(Labels.of(verb), order));
            if (percent != null) {
                fields.put("percent", percent);
            }
            return fields;
        }
    }
}
