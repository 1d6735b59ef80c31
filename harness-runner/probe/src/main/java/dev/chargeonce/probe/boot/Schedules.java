package dev.chargeonce.probe.boot;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Deadlines that no thread waits for yet: the nightly job behind the poll in an executor's queue, or in Quartz's store. */
public final class Schedules {
    /** Two readings of one task's delay differ by far less, unless the reader was held up between them. */
    private static final long SAME_TURN_NANOS = 2 * Time.NANOS_PER_MILLI;

    private static final Queue<Watched> QUEUES = new ConcurrentLinkedQueue<>();
    private static final ConcurrentSkipListMap<Long, Deadline> BY_EPOCH_MILLI = new ConcurrentSkipListMap<>();
    private static final AtomicInteger WATCHED = new AtomicInteger();

    private static IdentityHashMap<Object, Deadline> ofTasks = new IdentityHashMap<>();

    private Schedules() {}

    public static void watch(Collection<?> queue, Object signal) {
        QUEUES.add(new Watched(queue, signal));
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

    /**
     * Those that are still to come, and the waits that are not just an executor's wait for its next task. A task that is
     * due, and waits for a thread, needs no time.
     */
    static List<Deadline> pendingWith(List<Wait> waits) {
        IdentityHashMap<Object, Deadline> seen = new IdentityHashMap<>();
        Set<Object> signals = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Watched watched : QUEUES) {
            Collection<?> queue = watched.get();
            Object[] tasks = queue == null ? new Object[0] : queue.toArray();
            for (Object each : tasks) {
                if (each instanceof RunnableScheduledFuture<?> task && !task.isDone()) {
                    Deadline deadline = deadlineOf(task);
                    if (deadline.dueNanos - Time.nanoTime() > 0 && deadline.lengthNanos > 0) {
                        seen.put(task, deadline);
                    }
                }
            }
            // The first is the earliest, and so the one that a thread waits for.
            if (tasks.length > 0 && seen.containsKey(tasks[0])) {
                signals.add(watched.signal);
            }
        }
        ofTasks = seen;
        List<Deadline> all = new ArrayList<>(seen.values());
        all.addAll(BY_EPOCH_MILLI.tailMap(Time.currentTimeMillis(), false).values());
        for (Wait wait : waits) {
            if (!signals.contains(LockSupport.getBlocker(wait.thread))) {
                all.add(wait);
            }
        }
        return all;
    }

    private static Deadline deadlineOf(RunnableScheduledFuture<?> task) {
        Deadline fresh = new Deadline(Time.bounded(task.getDelay(TimeUnit.NANOSECONDS), 1));
        Deadline known = ofTasks.get(task);
        if (known == null || fresh.lengthNanos == 0) {
            return fresh;
        }
        if (fresh.dueNanos - known.dueNanos < SAME_TURN_NANOS) {
            return known;
        }
        fresh.ownTurns = task.isPeriodic() ? known.ownTurns + 1 : 0;
        return fresh;
    }

    private static final class Watched extends WeakReference<Collection<?>> {
        /** What the executor's threads wait on. */
        final Object signal;

        Watched(Collection<?> queue, Object signal) {
            super(queue);
            this.signal = signal;
        }
    }
}
