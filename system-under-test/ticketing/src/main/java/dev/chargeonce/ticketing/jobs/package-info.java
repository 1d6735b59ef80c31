/** What the scheduled jobs share. ShedLock saves instances from repeating work; row locks are what keep it safe. */
@NullMarked
package dev.chargeonce.ticketing.jobs;

import org.jspecify.annotations.NullMarked;
