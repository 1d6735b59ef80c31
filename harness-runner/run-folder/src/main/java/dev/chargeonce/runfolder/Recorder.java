package dev.chargeonce.runfolder;

import dev.chargeonce.api.Clock;
import dev.chargeonce.history.Event;
import dev.chargeonce.history.Event.CasePlanned;
import dev.chargeonce.history.Event.IntervalEnded;
import dev.chargeonce.history.Event.Trouble;
import dev.chargeonce.history.History;
import dev.chargeonce.history.Secrets;
import dev.chargeonce.input.BadInput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Appends events to the history, from any thread.  */
public final class Recorder implements AutoCloseable {
    private final Clock clock;
    private final OutputStream file;
    private final List<Event> events = new ArrayList<>();
    private @Nullable IOException failure;
    private final Seal seal = new Seal();
    private long steps;
    private boolean closed;

    public Recorder(Path history, Clock clock) {
        this.clock = clock;
        try {
            file = HistoryFile.create(history);
        } catch (IOException e) {
            throw new BadInput(history + " cannot be created: " + e, e);
        }
    }

    /** Records the event that this makes of the present time. A failure to write shows at the next {@link #flush}. */
    public synchronized void record(LongFunction<Event> eventAt) {
        if (closed) {
            return;
        }
        Event event = eventAt.apply(clock.nowMs());
        events.add(event);
        try {
            seal.add(HistoryFile.write(event, file));
        } catch (IOException e) {
            failure = e;
        }
    }

    public synchronized long nextStepNumber() {
        return ++steps;
    }

    public void trouble(String reason) {
        record(now -> new Trouble(now, Secrets.scrub(reason)));
    }

    public History soFar() {
        List<Event> copy;
        synchronized (this) {
            copy = List.copyOf(events);
        }
        return new History(copy);
    }

    /** Returns the events since the last such call, which from now on are only on disk. */
    public synchronized List<Event> endInterval() {
        record(IntervalEnded::new);
        flush();
        List<Event> interval = List.copyOf(events);
        events.subList(1, events.size()).clear();
        return interval;
    }

    public synchronized <E extends Event> List<E> all(Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public synchronized int mark() {
        return events.size();
    }

    /** The history of one round: the cases that it played, and all that came after the mark. */
    public History since(int mark, List<CasePlanned> cases) {
        List<Event> round = new ArrayList<>();
        synchronized (this) {
            round.add(events.get(0));
            round.addAll(cases);
            round.addAll(events.subList(mark, events.size()));
        }
        return new History(round);
    }

    public synchronized void flush() {
        try {
            if (failure != null) {
                throw failure;
            }
            if (!closed) {
                HistoryFile.write(seal.at(clock.nowMs()), file);
                file.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException("the history cannot be written: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        try (file) {
            flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            closed = true;
        }
    }
}
