package dev.chargeonce.redis.clock;

import dev.chargeonce.api.ClockFollower;
import dev.chargeonce.redis.store.Client;
import dev.chargeonce.redis.store.Connections;
import dev.chargeonce.redis.store.Replies;
import dev.chargeonce.technology.Moment;
import dev.chargeonce.technology.ServerClock;
import dev.chargeonce.technology.ServerTimer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Brings the server's expiries forward, and makes its pending stream entries older, by the time that was skipped. That
 * takes a pass over all keys, so it is put off until it could show. Only one thread may call {@link #catchUp} at a time.
 */
final class Ageing {
    private static final String SHIFT = ServerClock.resource(Ageing.class, "shift.lua");

    private static final String EVENTS = "notify-keyspace-events";
    private static final long UNKNOWN = -1;

    /** The script leaves an overdue key 2 ms, which are over once the server's clock has ticked three times. */
    private static final Duration EXPIRED_AFTER = Duration.ofMillis(4);

    /** What the last pass left. It holds for as long as no command has changed an expiry. */
    private record Pass(
            long keysMs,
            long entriesMs,
            long changes,
            @Nullable ServerTimer next,
            boolean watchedExpires) {}

    private final ServerClock clock;
    private final Connections connections;
    private final AtomicLong changes = new AtomicLong();
    private volatile Pass last = new Pass(0, 0, 0, null, false);
    private volatile String events = "";
    private volatile boolean tracked;
    private volatile boolean hasFields;
    private volatile boolean hasGroups;

    Ageing(ServerClock clock, Connections connections) {
        this.clock = clock;
        this.connections = connections;
    }

    void changed() {
        changes.incrementAndGet();
    }

    void eventsAre(String flags) {
        events = flags;
    }

    void clientsTrackKeys() {
        tracked = true;
    }

    void fieldsMayExpire() {
        hasFields = true;
    }

    void streamsHaveGroups() {
        hasGroups = true;
    }

    void forget() {
        last = new Pass(UNKNOWN, UNKNOWN, UNKNOWN, null, false);
    }

    /** Whether a client may be told of an expiry without asking. */
    boolean isAnnounced() {
        String flags = events;
        return tracked || ((flags.contains("K") || flags.contains("E")) && flags.matches(".*[Axh].*"));
    }

    /** Whether a command could tell that the ageing has been put off. */
    boolean isBehindFor(TimeUse use) {
        return keysAreBehindFor(use) || entriesAreBehindFor(use);
    }

    private boolean keysAreBehindFor(TimeUse use) {
        long skipped = clock.skipped().toMillis();
        return skipped > 0 && last.keysMs != skipped && (use.expiry() || isStale() || isDue());
    }

    private boolean entriesAreBehindFor(TimeUse use) {
        long skipped = clock.skipped().toMillis();
        return skipped > 0 && use.streams() && hasGroups && last.entriesMs != skipped;
    }

    boolean isStale() {
        return last.changes != changes.get();
    }

    boolean isDue() {
        return untilNextExpiry().compareTo(Duration.ZERO) <= 0;
    }

    Duration untilNextExpiry() {
        ServerTimer next = last.next;
        return next == null ? ClockFollower.NO_LIMIT : next.left(clock.now());
    }

    boolean watchedKeyExpires() {
        return last.watchedExpires;
    }

    void catchUp(TimeUse use, Collection<String> watched) {
        if (isBehindFor(use)) {
            pass(keysAreBehindFor(use), entriesAreBehindFor(use), watched);
        }
    }

    void ageKeys(Collection<String> watched) {
        pass(true, false, watched);
    }

    private void pass(boolean keys, boolean entries, Collection<String> watched) {
        boolean overdue = connections.use("ageing Redis's keys", client -> pass(client, keys, entries, watched));
        if (overdue) {
            long end = System.nanoTime() + EXPIRED_AFTER.toNanos();
            while (end - System.nanoTime() > 0) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
            // The server notices at once when a key is asked for, and otherwise only in its own time.
            pass(true, false, watched);
        }
    }

    private boolean pass(Client client, boolean keys, boolean entries, Collection<String> watched) {
        Pass before = last.keysMs == UNKNOWN ? recorded(client) : last;
        long skipped = clock.skipped().toMillis();
        long keysMs = keys ? skipped : before.keysMs;
        long entriesMs = entries ? skipped : before.entriesMs;
        long seen = changes.get();
        List<String> shift = new ArrayList<>(List.of("EVAL", SHIFT, "0"));
        Stream.of(keys ? keysMs - before.keysMs : -1, entriesMs - before.entriesMs, isAnnounced(), hasFields)
                .forEach(argument -> shift.add(String.valueOf(argument)));
        shift.addAll(watched);
        Moment start = clock.now();
        List<?> result;
        try {
            result = run(client, shift, keysMs != before.keysMs || entries ? record(keysMs, entriesMs) : null);
        } catch (RuntimeException e) {
            // It may have run.
            forget();
            throw e;
        }
        long next = number(result, 0);
        last = keys
                ? new Pass(
                        keysMs,
                        entriesMs,
                        seen,
                        next < 0 ? null : new ServerTimer(start, Duration.ofMillis(next)),
                        number(result, 2) == 1)
                : new Pass(keysMs, entriesMs, before.changes, before.next, before.watchedExpires);
        return number(result, 1) == 1;
    }

    /** Listeners must not hear of each expiry as a new one, so those events are off meanwhile. */
    private List<?> run(Client client, List<String> shift, @Nullable String record) {
        List<List<String>> commands = new ArrayList<>(List.of(shift));
        String flags = events;
        boolean hushes = record != null && flags.matches(".*[Ag].*");
        if (record != null) {
            commands.add(List.of("FUNCTION", "LOAD", "REPLACE", record));
        }
        if (hushes) {
            commands.add(
                    0, List.of("CONFIG", "SET", EVENTS, flags.replace("A", "xh").replace("g", "")));
            commands.add(List.of("CONFIG", "SET", EVENTS, flags));
        }
        List<?> results = client.atomically(commands);
        if (hushes && !flags.equals(events)) {
            client.call("CONFIG", "SET", EVENTS, events);
        }
        return Replies.list(results.get(hushes ? 1 : 0));
    }

    /** A function is saved with the data, and is no key. So it tells how far the data that a restart finds was aged. */
    private static String record(long keysMs, long entriesMs) {
        return "#!lua name=chargeonce\nredis.register_function('chargeonce_aged', function() return {" + keysMs + ", "
                + entriesMs + "} end)";
    }

    private static Pass recorded(Client client) {
        try {
            List<?> aged = Replies.list(client.call("FCALL", "chargeonce_aged", "0"));
            return new Pass(number(aged, 0), number(aged, 1), UNKNOWN, null, false);
        } catch (JedisDataException e) {
            if (!String.valueOf(e.getMessage()).contains("Function not found")) {
                throw e;
            }
            return new Pass(0, 0, UNKNOWN, null, false);
        }
    }

    private static long number(List<?> values, int index) {
        return Long.parseLong(Replies.text(values.get(index)));
    }
}
