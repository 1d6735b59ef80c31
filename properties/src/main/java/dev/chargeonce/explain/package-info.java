/** Says in plain words what a finding cost, which service did it, and which common mistake the evidence shows. */
@NullMarked
package dev.chargeonce.explain;

import org.jspecify.annotations.NullMarked;
