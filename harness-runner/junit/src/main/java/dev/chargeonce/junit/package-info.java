/** Scenarios as JUnit tests. */
@NullMarked
package dev.chargeonce.junit;

import org.jspecify.annotations.NullMarked;
