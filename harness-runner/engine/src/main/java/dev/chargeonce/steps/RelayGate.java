package dev.chargeonce.steps;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Keeps relays from looking into their outboxes until they are let. A relay is one thread, so a fault at its steps
 * strikes only the keys of one batch, and the gate is how many keys come to be in that batch.
 */
public final class RelayGate {
    /** Below any database timeout in use, as the gate must never be a fault itself. */
    private static final long LONGEST_HOLD_MS = 900;

    private final Set<String> admitted = new HashSet<>();
    private final List<CompletableFuture<Boolean>> held = new ArrayList<>();
    private volatile Set<String> closedTables = Set.of();
    private int beat;

    /** Holds the polls of these tables, and of no others. */
    public synchronized void close(Set<String> tables) {
        closedTables = tables;
        beat(Set.of());
        beat = 0;
    }

    /** Lets the waiting polls go. These services may poll on until they have found something. */
    public synchronized void beat(Set<String> services) {
        beat++;
        admitted.clear();
        admitted.addAll(services);
        held.forEach(poll -> poll.complete(true));
        held.clear();
    }

    public synchronized void open() {
        close(Set.of());
    }

    public synchronized boolean isHolding() {
        return held.stream().anyMatch(poll -> !poll.isDone());
    }

    boolean isClosed() {
        return !closedTables.isEmpty();
    }

    boolean guardsAny(Set<String> tables) {
        return tables.stream().anyMatch(closedTables::contains);
    }

    synchronized int currentBeat() {
        return beat;
    }

    synchronized CompletableFuture<?> admit(String service) {
        if (!isClosed() || admitted.contains(service)) {
            return completedFuture(true);
        }
        CompletableFuture<Boolean> poll =
                new CompletableFuture<Boolean>().completeOnTimeout(true, LONGEST_HOLD_MS, TimeUnit.MILLISECONDS);
        held.add(poll);
        return poll;
    }

    synchronized void foundRows(String service) {
        admitted.remove(service);
    }
}
