/** Closes the network of a program that has no probe, with a Linux network namespace. */
@NullMarked
package dev.chargeonce.runtime.namespace;

import org.jspecify.annotations.NullMarked;
