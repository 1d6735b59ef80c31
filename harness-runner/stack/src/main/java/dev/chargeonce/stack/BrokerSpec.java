package dev.chargeonce.stack;

import org.jspecify.annotations.Nullable;

/**
 * One plaintext Kafka node that creates topics of six partitions on demand.
 *
 * @param image replaces the official image in containers; the local runtime ignores it
 */
public record BrokerSpec(@Nullable String image) {}
