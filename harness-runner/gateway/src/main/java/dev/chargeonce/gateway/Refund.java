package dev.chargeonce.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.history.Amount;
import java.time.Duration;
import java.time.Instant;

/** One refund that a {@link Payment} has accepted. */
final class Refund {
    enum Status {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    /** How a refund ends that does not succeed in its reply. */
    record Ending(Duration delay, boolean fails) {}

    private final String id;
    private final Amount amount;
    private final Amount balanceAfter;
    private final JsonNode parameters;
    private final Instant acceptedAt;
    private Status status = Status.PENDING;
    private Instant changedAt;

    Refund(String id, Amount amount, Amount balanceAfter, JsonNode parameters, Instant acceptedAt) {
        this.id = id;
        this.amount = amount;
        this.balanceAfter = balanceAfter;
        this.parameters = parameters;
        this.acceptedAt = acceptedAt;
        changedAt = acceptedAt;
    }

    void end(Status outcome, Instant now) {
        status = outcome;
        changedAt = now;
    }

    String id() {
        return id;
    }

    Amount amount() {
        return amount;
    }

    /** What was left to refund once this was accepted. */
    Amount balanceAfter() {
        return balanceAfter;
    }

    /** Those of the call that asked for it. */
    JsonNode parameters() {
        return parameters;
    }

    Instant acceptedAt() {
        return acceptedAt;
    }

    Instant changedAt() {
        return changedAt;
    }

    Status status() {
        return status;
    }
}
