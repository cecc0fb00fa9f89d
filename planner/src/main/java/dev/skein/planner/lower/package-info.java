/// Turns an optimized plan into a task graph: operators, stages with their contracts, and filter edges.
@NullMarked
package dev.skein.planner.lower;

import org.jspecify.annotations.NullMarked;
