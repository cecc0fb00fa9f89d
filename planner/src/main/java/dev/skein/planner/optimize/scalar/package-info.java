/// Rewrites of single expressions, and facts about them. Each rewrite keeps the value for every row, NULL included.
@NullMarked
package dev.skein.planner.optimize.scalar;

import org.jspecify.annotations.NullMarked;
