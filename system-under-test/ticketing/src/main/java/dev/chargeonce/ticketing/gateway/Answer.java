package dev.chargeonce.ticketing.gateway;

/** What is known after a call to the gateway. */
public sealed interface Answer {
    record Done(String authorizationId) implements Answer {}

    /** It did not happen, and will not under this key. */
    record Refused(String reason) implements Answer {}

    /** It may have happened, or may yet. */
    record Unknown() implements Answer {}
}
