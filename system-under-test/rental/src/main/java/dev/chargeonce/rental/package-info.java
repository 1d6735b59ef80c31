/** A bike rental of two services in one jar. */
@NullMarked
package dev.chargeonce.rental;

import org.jspecify.annotations.NullMarked;
