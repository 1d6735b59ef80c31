package dev.chargeonce.runtime.node;

import java.util.OptionalLong;

/** A node that is running. {@code id} is that of its first process, if this JVM can see it. */
public record NodeProcess(String name, OptionalLong id, boolean isPaused) {}
