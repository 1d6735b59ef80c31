/** From properties to the verdict of each case and of the run. No violation is not enough: held needs evidence. */
@NullMarked
package dev.chargeonce.verdict;

import org.jspecify.annotations.NullMarked;
