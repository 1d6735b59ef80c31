package dev.chargeonce.engine.client;

/** Tells a round's customers when to stop trying, and the round when the last new request went out. */
public final class RetryDeadline {
    private volatile boolean expired;
    private volatile long lastNewRequestMs;

    public void expire() {
        expired = true;
    }

    public boolean hasExpired() {
        return expired;
    }

    synchronized void newRequestAt(long atMs) {
        lastNewRequestMs = Math.max(lastNewRequestMs, atMs);
    }

    public long lastNewRequestMs() {
        return lastNewRequestMs;
    }
}
