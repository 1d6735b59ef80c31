/**
 * The local runtime: PostgreSQL, the broker and each service are child processes that listen on loopback.
 */
@NullMarked
package dev.chargeonce.stack.local;

import org.jspecify.annotations.NullMarked;
