package dev.chargeonce.links.toxic;

import io.netty.util.concurrent.ScheduledFuture;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One toxic at work on one stream: its queue, its timer, and the things that it may do. */
final class Stage implements Sink {
    // Counting each chunk's own objects bounds the memory even when bytes come one at a time.
    private static final int CHUNK_OVERHEAD_BYTES = 128;

    private record Chunk(ByteBuffer bytes, long arrivalNanos) {}

    private final Deque<Chunk> queue = new ArrayDeque<>();
    private final Chain chain;
    private final Toxic toxic;
    private final long startedNanos;
    private ToxicSpec spec;
    private @Nullable ScheduledFuture<?> timer;
    private long heldBytes;
    private boolean senderClosed;
    private boolean finished;
    private boolean advancing;
    private boolean changed;

    Stage(Chain chain, ToxicSpec spec) {
        this.chain = chain;
        this.spec = spec;
        this.toxic = spec.type().create();
        this.startedNanos = chain.clock().nowNanos();
    }

    long nowNanos() {
        return chain.clock().nowNanos();
    }

    long startedNanos() {
        return startedNanos;
    }

    /** The clock has been moved, so the timer is out of date. Any thread may call it. */
    void advanceSoon() {
        chain.executor().execute(this::advance);
    }

    /** Negative values count as 0. */
    long attribute(String name) {
        return Math.max(0, spec.attribute(name));
    }

    RandomGenerator random() {
        return chain.random();
    }

    boolean hasBytes() {
        return !queue.isEmpty();
    }

    boolean senderClosed() {
        return senderClosed;
    }

    int firstSize() {
        return queue.getFirst().bytes().remaining();
    }

    long firstArrivalNanos() {
        return queue.getFirst().arrivalNanos();
    }

    /** Whether that long has gone by. If not, the toxic is advanced again when it has. */
    boolean waited(long sinceNanos, long durationNanos) {
        long leftNanos = Math.max(0, durationNanos) - Math.max(0, nowNanos() - sinceNanos);
        if (leftNanos > 0) {
            cancelTimer();
            chain.clock().waits(this, leftNanos);
            timer = chain.executor().schedule(this::advance, leftNanos, TimeUnit.NANOSECONDS);
        }
        return leftNanos <= 0;
    }

    /** Passes on the first chunk, or as much of it as the limit allows, and returns how many bytes that was. */
    int pass(long limitBytes) {
        ByteBuffer first = queue.getFirst().bytes();
        int size = (int) Math.min(limitBytes, first.remaining());
        ByteBuffer piece = first.slice(first.position(), size);
        first.position(first.position() + size);
        heldBytes -= size;
        if (!first.hasRemaining()) {
            queue.removeFirst();
            heldBytes -= CHUNK_OVERHEAD_BYTES;
        }
        chain.after(this).accept(piece);
        return size;
    }

    void passAll() {
        while (hasBytes()) {
            pass(firstSize());
        }
    }

    void discard() {
        queue.clear();
        heldBytes = 0;
    }

    /** Closes the connection, after the bytes that have been passed. */
    void close() {
        if (!finished) {
            stop();
            chain.after(this).end();
        }
    }

    void reset() {
        stop();
        chain.reset();
    }

    @Override
    public void accept(ByteBuffer bytes) {
        if (!finished && !senderClosed) {
            queue.add(new Chunk(bytes, nowNanos()));
            heldBytes += bytes.remaining() + CHUNK_OVERHEAD_BYTES;
            advance();
        }
    }

    @Override
    public void end() {
        senderClosed = true;
        advance();
    }

    long heldBytes() {
        return heldBytes;
    }

    void configure(ToxicSpec newSpec) {
        spec = newSpec;
        advance();
    }

    /** Hands on what is still held, for the toxic is being removed. */
    void retire() {
        advancing = true;
        toxic.removed(this);
        passAll();
        if (senderClosed) {
            close();
        }
        stop();
    }

    void stop() {
        finished = true;
        discard();
        cancelTimer();
    }

    // Passing bytes runs the relay, which may send more into this stage before the toxic has returned.
    private void advance() {
        changed = true;
        if (advancing) {
            return;
        }
        advancing = true;
        while (changed && !finished) {
            changed = false;
            cancelTimer();
            toxic.advance(this);
            if (senderClosed && !hasBytes() && toxic.letsClose(this)) {
                close();
            }
        }
        advancing = false;
        chain.updatePressure();
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
            chain.clock().waitsNoMore(this);
        }
    }
}
