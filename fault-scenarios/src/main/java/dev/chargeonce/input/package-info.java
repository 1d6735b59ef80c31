/** Reading what users write. Every value knows its file and line, so that every error can name them. */
@NullMarked
package dev.chargeonce.input;

import org.jspecify.annotations.NullMarked;
