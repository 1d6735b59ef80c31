package dev.chargeonce.probe.boot;

/** Something that is due at a time of the monotonic clock. */
class Deadline {
    final long lengthNanos;
    final long dueNanos;

    /** For a periodic task, how often it has been seen to come round. */
    int ownTurns;

    Deadline(long lengthNanos) {
        this.lengthNanos = lengthNanos;
        this.dueNanos = Time.nanoTime() + lengthNanos;
    }

    /** What waits for it, in words that stay the same from one turn to the next. */
    String owner() {
        return "a schedule";
    }
}
