/**
 * Mistakes from tutorials and bug reports, one class each. The {@code defect} property picks one, which then takes the
 * place of a correct bean.
 */
@NullMarked
package dev.chargeonce.defects;

import org.jspecify.annotations.NullMarked;
