/// Estimates rows, distinct values and work. No answer depends on an estimate.
@NullMarked
package dev.skein.planner.optimize.estimate;

import org.jspecify.annotations.NullMarked;
