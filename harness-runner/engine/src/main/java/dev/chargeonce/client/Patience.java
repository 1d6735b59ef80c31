package dev.chargeonce.client;

/** Tells a round's customers when to stop trying, and the round when the last new request went out. */
public final class Patience {
    private volatile boolean exhausted;
    private volatile long lastNewRequestMs;

    public void exhaust() {
        exhausted = true;
    }

    public boolean isExhausted() {
        return exhausted;
    }

    void newRequestAt(long nowMs) {
        lastNewRequestMs = nowMs;
    }

    public long lastNewRequestMs() {
        return lastNewRequestMs;
    }
}
