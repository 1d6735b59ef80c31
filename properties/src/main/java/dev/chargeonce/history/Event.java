package dev.chargeonce.history;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One fact of a run. Record and component names are the stored format: a change here needs a new {@link #FORMAT} and a
 * migration. Times are milliseconds since the run began.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
public sealed interface Event {
    /** Formats 2 and 3 only add events and optional fields, so older histories are read as they are. */
    int FORMAT = 3;

    /** The first format that has {@link Sealed} lines. */
    int FIRST_SEALED_FORMAT = 3;

    long atMs();

    /** Every kind of event. */
    static List<Class<?>> types() {
        return Stream.concat(
                        Stream.of(Event.class.getPermittedSubclasses()),
                        Stream.of(OfKey.class.getPermittedSubclasses()))
                .filter(Class::isRecord)
                .toList();
    }

    /** An event that names the key that it is about. */
    sealed interface OfKey extends Event {
        Key key();
    }

    record RunStarted(
            long atMs,
            int format,
            long seed,
            String runtime,
            String system,
            Map<String, String> variables,
            CheckableFacts means,
            @Nullable String began,
            @Nullable String commit)
            implements Event {}

    /** A new stack begins. Ids seen between this and its first key are set-up, and belong to no key. */
    record StackStarted(long atMs) implements Event {}

    /**
     * An experiment that must run. {@code actions} has one entry for each fault; {@code replay} is its scenario file.
     *
     * @param losesData whether a fault takes keys out of a key-value store, so that the order may rightly be refused
     */
    record CasePlanned(
            long atMs,
            String name,
            String scenario,
            List<String> actions,
            boolean permanent,
            String replay,
            @Nullable Cell cell,
            @Nullable Boolean losesData)
            implements Event {
        /** The action under which a service's timestamps are not to be trusted. */
        public static final String SKEW_CLOCK = "skew-clock";
    }

    /**
     * The run is an exploration, or one part of it. Parts that learnt the same steps have the same {@code planHash}.
     *
     * @param moneySteps those that each kind of fault must have struck before the run can hold
     * @param actionsLeftOut the kinds of fault that the run was told not to try
     */
    record Exploring(
            long atMs,
            int depth,
            int shard,
            int shards,
            String planHash,
            @Nullable List<StepName> moneySteps,
            @Nullable List<String> actionsLeftOut)
            implements Event {}

    /** Cases of an exploration that need not fire after all. One event stands for {@code count} that were never planned. */
    record LeftOut(
            long atMs,
            String name,
            Reason reason,
            int count,
            @Nullable Cell cell) implements Event {
        public enum Reason {
            /** A lasting outage at a step that is never tried again. */
            SAME,
            OVER_BUDGET,
            /** The run stopped at its first finding. */
            STOPPED,
            LIKE_A_FINDING,
            /** Its step came once, by a race or after another fault, and did not come again. */
            NEVER_FIRED,
            /** Only some orders take its step, and none of those that were sent for it did. */
            OPTIONAL_STEP,
            /** It would strike a request whose order only the reply names, and so cannot be aimed. */
            KEY_ONLY_IN_REPLY
        }
    }

    /**
     * The smallest form of a finding. The case {@code witness} showed it; {@code replay} is its scenario file.
     *
     * @param explains the keys of a shared round that went wrong for this reason; missing if no case failed alone
     */
    record Shrunk(
            long atMs,
            String witness,
            String replay,
            @Nullable List<Key> explains) implements Event {}

    /** A scenario of the whole list, or a part of any, was left out, as the system has nothing for it to strike. */
    record Skipped(long atMs, String scenario, String why) implements Event {}

    /**
     * The client is about to use a key. {@code expected} is how its flow ends when nothing goes wrong: open, if either way
     * is right. An amount of 0 is one that the system works out.
     */
    record KeyOpened(
            long atMs,
            Key key,
            String caseName,
            String flow,
            Amount amount,
            Standing expected,
            Role role,
            @Nullable String currency)
            implements Event {
        public enum Role {
            /** The case's faults are aimed at it. */
            TARGET,
            BYSTANDER,
            /** Has the same body as another key. */
            TWIN
        }
    }

    /**
     * The key is an order of a workload, which knows it as {@code order}.
     *
     * @param shares it has its product or customer in common with others, and so may rightly be refused
     * @param scarceSetUpOf the key that made its set-up, if that has room for only one order
     * @param asWritten its refunds are those of its flow, and not operations of the workload
     */
    record InWorkload(
            long atMs,
            Key key,
            String order,
            boolean shares,
            @Nullable Key scarceSetUpOf,
            boolean asWritten) implements OfKey {}

    /** An id that the system itself named as the key's. */
    record Captured(long atMs, Key key, String id) implements OfKey {}

    /** What the order costs, by the system's own word. */
    record Priced(long atMs, Key key, Amount amount) implements OfKey {}

    /**
     * One attempt of the client. {@code request} numbers the flow's request; status 0 means that no answer came.
     *
     * @param refusedAnyway a request of a race has had a conflict for so long that it has lost
     * @param cancels once the request is accepted, the order must end undone
     */
    record Answered(
            long atMs,
            Key key,
            int request,
            Purpose purpose,
            int status,
            @Nullable String orderId,
            @Nullable Amount refundDue,
            @Nullable Boolean acceptedAnyway,
            @Nullable Boolean refusedAnyway,
            @Nullable Boolean cancels)
            implements OfKey {
        public Answered(
                long atMs,
                Key key,
                int request,
                Purpose purpose,
                int status,
                @Nullable String orderId,
                @Nullable Amount refundDue,
                @Nullable Boolean acceptedAnyway) {
            this(atMs, key, request, purpose, status, orderId, refundDue, acceptedAnyway, null, null);
        }

        public enum Purpose {
            ORDER,
            OTHER_BODY,
            FOLLOW_UP
        }

        public boolean accepted() {
            return status / 100 == 2 || Boolean.TRUE.equals(acceptedAnyway);
        }

        /** A timeout, a conflict, a rate limit and a 5xx promise nothing either way. */
        public boolean definite() {
            return accepted()
                    || Boolean.TRUE.equals(refusedAnyway)
                    || (status != 0 && status != 408 && status != 409 && status != 429 && status < 500);
        }

        public boolean refused() {
            return definite() && !accepted();
        }
    }

    /** The client learnt how the order stands. */
    record Told(long atMs, Key key, Standing standing) implements OfKey {}

    /** A message on the wire. {@code number} counts steps in the order in which they began. */
    record Step(long atMs, long endMs, long number, String instance, StepName name, Set<String> ids, StepResult result)
            implements Event {}

    /** The service's own frames behind the step with this number, innermost first. Only a replay has them. */
    record Located(long atMs, long step, String service, List<Frame> frames) implements Event {}

    /** The lines around a frame of a service. {@code path} is relative to the root of the system's repository. */
    record SourceRead(long atMs, String service, Frame frame, String path, int firstLine, List<String> lines)
            implements Event {}

    /** A fault took effect. {@code step} is the number of the step that set it off, if one did. */
    record FaultFired(
            long atMs, Key key, int fault, @Nullable Long step, String description) implements OfKey {}

    /**
     * A fault of a soak was over at this time.
     *
     * @param outage whether it held up other keys than its own
     * @param target the service, server or link that it struck
     */
    record FaultEnded(long atMs, Key key, int fault, boolean outage, String target) implements OfKey {}

    /** How long each service's log was when a fault first struck this key. */
    record LogsReached(long atMs, Key key, Map<String, Long> bytes) implements OfKey {}

    record Killed(long atMs, String node) implements Event {}

    /** An entry of the gateway's ledger. With {@code stoppedBy} it is a near miss, and no money moved. An amount of 0 was not in the call. */
    record Money(
            long atMs,
            Kind kind,
            String id,
            @Nullable String parentId,
            Amount amount,
            @Nullable String gatewayKey,
            Set<String> ids,
            @Nullable String stoppedBy,
            @Nullable String effect,
            @Nullable String currency)
            implements Event {
        public enum Kind {
            CHARGE,
            AUTHORIZATION,
            CAPTURE,
            VOID,
            REFUND,
            /** Another effect that a route of the system file has, such as a payout. */
            EFFECT,
            UNDO
        }
    }

    /** An outbox row, from the server's own log. The positions are log sequence numbers. */
    record RowCommitted(
            long atMs,
            String outbox,
            String eventId,
            @Nullable String aggregate,
            Set<String> ids,
            long beginPosition,
            long rowPosition,
            long commitPosition)
            implements Event {}

    /**
     * A record that consumers can read, and that no open or aborted transaction holds. Dead letters and the harness's own are left out.
     *
     * @param recordKey a hash of its key, if it has one
     * @param content a hash of its topic, key and body
     * @param server the name of its broker; missing from older histories, which had only one
     */
    record Published(
            long atMs,
            String topic,
            int partition,
            long offset,
            long timestamp,
            @Nullable String eventId,
            Set<String> ids,
            @Nullable Long recordKey,
            @Nullable Long content,
            @Nullable String server)
            implements Event {}

    /** What the system's own tables say of a key, over all orders that it led to. */
    record Observed(
            long atMs,
            Key key,
            List<Order> orders,
            List<Amount> payments,
            List<Amount> refunds,
            Map<String, Count> effects,
            @Nullable List<String> currencies)
            implements OfKey {
        public record Order(String status, Standing standing) {}

        public record Count(long done, long undone) {
            public Count plus(Count other) {
                return new Count(done + other.done, undone + other.undone);
            }
        }

        public Standing standing() {
            return Standing.of(orders.stream().map(Order::standing).toList());
        }
    }

    record InvariantChecked(long atMs, String name, List<String> offendingRows) implements Event {}

    /**
     * Settling ended for these keys. {@code waitingFor} lists what, other than keys and events, had not come to rest.
     *
     * @param realMs the time on the machine, if that differs from the system's
     */
    record RoundEnded(
            long atMs,
            List<Key> keys,
            Rest rest,
            long boundMs,
            List<String> waitingFor,
            @Nullable Long realMs) implements Event {
        public enum Rest {
            SETTLED,
            /** Not settled at the bound, and not moving. */
            STUCK,
            /** Not settled at the bound, but still moving. */
            MOVING
        }

        public RoundEnded only(Set<Key> kept) {
            return new RoundEnded(
                    atMs, keys.stream().filter(kept::contains).toList(), rest, boundMs, waitingFor, realMs);
        }
    }

    /** The run is a soak, at this many orders a second. */
    record Soaking(long atMs, int rate, int shard, int shards) implements Event {}

    /** A soak has come to rest. What came since the last such event is judged by itself. */
    record IntervalEnded(long atMs) implements Event {}

    /** A key of an earlier interval is looked at again. This is what was known of it. */
    record Revisited(long atMs, Key key, @Nullable String orderId, Observed before) implements OfKey {}

    /** Outbox rows still to be sent, and the memory of each process whose memory can be read. */
    record Sampled(long atMs, long backlog, Map<String, Long> residentBytes) implements Event {}

    /** A service ended by itself, and was started again as its supervisor would. */
    record ExitedUnasked(long atMs, String node) implements Event {}

    /** A JVM crashed while it used the harness's class-data archive, and was started again without it. */
    record ArchiveDropped(long atMs, String node) implements Event {}

    /** Not every connection that a service tried could be seen. If {@code closed}, none could leave all the same. */
    record NetworkUnseen(long atMs, String service, boolean closed, String why) implements Event {}

    /** The number of lines before this one, and their checksum. Earlier seals do not count. */
    record Sealed(long atMs, long lines, long checksum) implements Event {}

    /** The stack or the harness failed, so the run proves nothing. */
    record Trouble(long atMs, String reason) implements Event {}

    /** From now on this stack skips idle time, or, with a reason, does not. */
    record ClockUsed(long atMs, @Nullable String whyRealTime) implements Event {}

    /** After the last order, the system was left alone for this long, and then every key was looked at again. */
    record Watched(long atMs, long forMs) implements Event {}

    /**
     * Written after the quiet time. A history without it was cut short.
     *
     * @param realMs how long the run took on the machine, if that differs from the system's time
     */
    record RunEnded(long atMs, @Nullable Long realMs) implements Event {}
}
