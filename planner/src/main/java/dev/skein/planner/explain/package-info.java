/// Prints logical plans and task graphs for EXPLAIN.
@NullMarked
package dev.skein.planner.explain;

import org.jspecify.annotations.NullMarked;
