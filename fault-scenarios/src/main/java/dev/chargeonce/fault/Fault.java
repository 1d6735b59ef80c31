package dev.chargeonce.fault;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One action at one step.
 *
 * @param at missing for a fault of the client, and for one that is not at a step
 * @param source the fields as written, from which a replay file is made
 */
public record Fault(
        Action action,
        @Nullable StepPattern at,
        Moment moment,
        Hold hold,
        Repeat repeat,
        Details details,
        Map<String, @Nullable Object> source) {

    /** When a fault that needs no message strikes. Its step still says which service or record is meant. */
    public enum Moment {
        START,
        STEP,
        /** Once the key's order is final. */
        FINAL
    }

    /**
     * How long something is held: until the first of these. With no {@code length} the wait is bounded by the settling
     * bound, and the fault has fired only if what it waited for came.
     */
    public record Hold(@Nullable Duration length, List<Until> until) {}

    /** The fault strikes the step and its retries {@code times} times, but not once {@code window} has passed. */
    public record Repeat(int times, @Nullable Duration window) {
        public static final Repeat ONCE = new Repeat(1, null);
        public static final Repeat ALWAYS = new Repeat(Integer.MAX_VALUE, null);
    }

    /** What only some actions need. */
    public sealed interface Details {}

    public record NoDetails() implements Details {}

    /** An HTTP status, a SQLSTATE or a Kafka error name. */
    public record ErrorCode(String code) implements Details {}

    public record Outage(Node node, Duration down, boolean evict) implements Details {
        public enum Node {
            SERVICE,
            POSTGRES,
            BROKER
        }
    }

    public record LinkTrouble(Peer link, Way direction, boolean holdBytes, Map<String, Long> attributes)
            implements Details {
        public enum Peer {
            POSTGRES,
            KAFKA,
            GATEWAY,
            HTTP,
            ALL
        }

        public enum Way {
            UPSTREAM,
            DOWNSTREAM,
            BOTH
        }
    }

    public enum Injected implements Details {
        COPY,
        NEW_ID,
        UNREADABLE
    }

    public record Operation(String name) implements Details {}

    public record Copies(int count) implements Details {}

    public Fault pinnedTo(StepPattern step) {
        Map<String, @Nullable Object> pinned = new LinkedHashMap<>(source);
        pinned.put("at", step.toString());
        return new Fault(action, step, moment, hold, repeat, details, pinned);
    }
}
