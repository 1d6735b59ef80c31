/** The service that books, cancels and ends rentals. */
@NullMarked
package dev.chargeonce.rental.desk;

import org.jspecify.annotations.NullMarked;
