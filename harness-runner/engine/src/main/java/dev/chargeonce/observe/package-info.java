/** The harness's own look at the servers, past the reach of any fault: the system's tables, its outboxes and its topics. */
@NullMarked
package dev.chargeonce.observe;

import org.jspecify.annotations.NullMarked;
