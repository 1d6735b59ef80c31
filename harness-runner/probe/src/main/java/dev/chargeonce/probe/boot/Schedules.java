package dev.chargeonce.probe.boot;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Deadlines that no thread waits for yet: the nightly job behind the poll in an executor's queue, or in Quartz's store. */
public final class Schedules {
    /** Two readings of one task's delay differ by far less, unless the reader was held up between them. */
    private static final long SAME_TURN_NANOS = 2 * Time.NANOS_PER_MILLI;

    private static final Queue<WeakReference<Collection<?>>> QUEUES = new ConcurrentLinkedQueue<>();
    private static final ConcurrentSkipListMap<Long, Deadline> BY_EPOCH_MILLI = new ConcurrentSkipListMap<>();
    private static final AtomicInteger WATCHED = new AtomicInteger();

    private static IdentityHashMap<Object, Deadline> ofTasks = new IdentityHashMap<>();

    private Schedules() {}

    public static void watch(Collection<?> queue) {
        QUEUES.add(new WeakReference<>(queue));
        if (WATCHED.incrementAndGet() % 1_024 == 0) {
            QUEUES.removeIf(each -> each.get() == null);
        }
    }

    @SuppressWarnings("JavaUtilDate") // It is what Quartz has.
    public static void expect(@Nullable Date due) {
        long now = Time.currentTimeMillis();
        if (due != null && due.getTime() > now) {
            BY_EPOCH_MILLI.headMap(now).clear();
            BY_EPOCH_MILLI.putIfAbsent(
                    due.getTime(), new Deadline(Time.bounded(due.getTime() - now, Time.NANOS_PER_MILLI)));
        }
    }

    /** Those that are still to come. A task that is due, and waits for a thread, needs no time. */
    static List<Deadline> pending() {
        IdentityHashMap<Object, Deadline> seen = new IdentityHashMap<>();
        for (WeakReference<Collection<?>> reference : QUEUES) {
            Collection<?> queue = reference.get();
            for (Object each : queue == null ? new Object[0] : queue.toArray()) {
                if (each instanceof RunnableScheduledFuture<?> task && !task.isDone()) {
                    Deadline fresh = new Deadline(Time.bounded(task.getDelay(TimeUnit.NANOSECONDS), 1));
                    Deadline known = ofTasks.get(task);
                    if (fresh.lengthNanos > 0) {
                        seen.put(
                                task,
                                known != null && fresh.dueNanos - known.dueNanos < SAME_TURN_NANOS ? known : fresh);
                    }
                }
            }
        }
        ofTasks = seen;
        List<Deadline> all = new ArrayList<>(seen.values());
        all.addAll(BY_EPOCH_MILLI.tailMap(Time.currentTimeMillis(), false).values());
        return all;
    }
}
