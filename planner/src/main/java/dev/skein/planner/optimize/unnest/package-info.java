/// Turns the binder's plan into one that can run: subqueries and set operations become joins and aggregates.
@NullMarked
package dev.skein.planner.optimize.unnest;

import org.jspecify.annotations.NullMarked;
