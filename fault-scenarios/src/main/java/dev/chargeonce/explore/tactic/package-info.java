/** The cases that an exploration can run, each made by a rule that knows nothing of any one system. */
@NullMarked
package dev.chargeonce.explore.tactic;

import org.jspecify.annotations.NullMarked;
