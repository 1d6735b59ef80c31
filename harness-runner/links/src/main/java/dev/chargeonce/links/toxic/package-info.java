/**
 * Toxiproxy's seven toxics. Each direction of a connection has a chain of stages; a stage queues what arrives, and its
 * toxic decides what leaves, and when.
 */
@NullMarked
package dev.chargeonce.links.toxic;

import org.jspecify.annotations.NullMarked;
