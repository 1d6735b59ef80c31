/** Makes the server's time and its timeouts follow the run's clock. */
@NullMarked
package dev.chargeonce.redis.clock;

import org.jspecify.annotations.NullMarked;
