package dev.chargeonce.gateway;

/** The body of an error, in a dialect's own shape. */
public record ErrorReply(String contentType, String body) {}
