/** Makes the server's time and its timeouts follow the run's clock. */
@NullMarked
package dev.chargeonce.postgres.clock;

import org.jspecify.annotations.NullMarked;
