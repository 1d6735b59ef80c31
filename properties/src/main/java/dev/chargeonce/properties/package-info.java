/** What must be true of a history. Each property is a pure function, so a stored run can be judged again. */
@NullMarked
package dev.chargeonce.properties;

import org.jspecify.annotations.NullMarked;
